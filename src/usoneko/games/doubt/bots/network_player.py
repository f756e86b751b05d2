"""Levels 3 to 5: the network, with lapses below level 5 and search at it."""

import math
from dataclasses import dataclass

import numpy as np

from usoneko.games.doubt.bots.heuristics import Heuristics, acting_seat, rng_for
from usoneko.games.doubt.engine import search
from usoneko.games.doubt.engine.evaluation import Evaluation, choose_setup
from usoneko.games.doubt.engine.from_view import Rebuilt, rebuild
from usoneko.games.doubt.engine.layout import FACES, Floats, action_name
from usoneko.games.doubt.engine.memory import Memory
from usoneko.games.doubt.engine.network.model import Network, shipped
from usoneko.games.doubt.rules.actions import GAP, Action, Setup, parse
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View

_WORST_PLAYED = 16.0  # a move this far below the best in log-odds is never played, however careless the level
_RACE_LOSS_AVERSION = 12.0  # how far the log-odds of an action fall with its chance of losing the race
_MOST_SHIFT = 8.0  # the factor by which memory can change the odds of a doubt
_MOST_DOUBT = 0.7  # with memory: a habit that is always doubted can be put on, for the penalty
_CLEAR_GAIN = 1.5  # the pieces by which memory must raise a doubt's gain to make it as likely as can be
_CLEAR_LEAD = 0.25  # the value at which a level's `caution` applies in full
_CLEAR_RISK = 0.15  # likewise the chance that the move was true


@dataclass(frozen=True, slots=True)
class Level:
    searches: bool = False
    sees_races: bool = True
    caution: float = 4.0  # the most that a lead takes off a doubt's log-odds, so a great gain is still taken
    least_king_chance: float = 0.3  # a piece about to win the race is taken for the king at least this much
    safeguarded: bool = True
    open_mind: float = 0.0
    temperature: float = 1.0  # above 1, it settles for second-best moves more often
    forgetting: float = 0.0  # the chance that an enemy piece's past is forgotten
    trust: float = 0.0  # the share of turns on which doubting does not occur to it


BARE = Level(sees_races=False, caution=0, safeguarded=False)
LEVELS = {
    3: Level(sees_races=False, temperature=4.0, forgetting=0.65, trust=0.7),
    4: Level(temperature=2.6, forgetting=0.4, trust=0.4),
    5: Level(searches=True, open_mind=search.OPEN_MIND),
}


class NetworkPlayer:
    def __init__(
        self,
        level: Level,
        seed: int,
        effort: float,
        network: Network | None = None,
        memory: Memory | None = None,
    ) -> None:
        self._level, self._seed, self._network, self._memory = level, seed, network or shipped(), memory
        self._worlds = math.ceil(search.FULL_WORLDS * effort) if level.searches else 0

    def act(self, view: View) -> Action:
        random = np.random.default_rng(rng_for(self._seed, view).getrandbits(64))
        if view.phase is Phase.SETUP:
            row = [FACES[face] for face in choose_setup(self._network, view.options, random)]
            for _ in range(view.options.row.count(GAP)):  # never at either end, where the corners are
                row.insert(random.integers(1, len(row)), GAP)
            return Setup("".join(row))
        if win := Heuristics(view).sure_win():
            return win
        rebuilt = rebuild(view)
        if self._level.forgetting:
            _forget(rebuilt, self._level.forgetting, random)
        level = self._level
        evaluation = Evaluation(
            self._network,
            rebuilt,
            acting_seat(view),
            level.temperature,
            open_mind=level.open_mind,
            memory=self._memory,
            safeguarded=level.safeguarded,
        )
        return parse(action_name(self._choose(evaluation, random)))

    def _choose(self, evaluation: Evaluation, random: np.random.Generator) -> int:
        level = self._level
        if level.sees_races and (step := evaluation.winning_step()):
            return step
        if level.caution or level.sees_races:
            evaluation.prior = _with_caution(evaluation, level)
        if self._memory and evaluation.can_doubt and 0 < evaluation.lie_chance < 1 < len(evaluation.prior):
            evaluation.prior = _with_suspicion(evaluation)
        if self._worlds:
            return int(evaluation.actions[search.decide(evaluation, self._worlds, random)])
        weights = evaluation.prior.astype(np.float64)
        if level.sees_races:
            weights *= np.exp(-_RACE_LOSS_AVERSION * evaluation.race_loss)
        moves = weights[int(evaluation.can_doubt) :]
        if share := moves.sum():
            moves[moves < moves.max() * math.exp(-_WORST_PLAYED / level.temperature)] = 0
            moves *= share / moves.sum()
        if evaluation.can_doubt and len(weights) > 1 and random.random() < level.trust:
            weights[0] = 0
        return int(random.choice(evaluation.actions, p=weights / weights.sum()))


def _with_suspicion(evaluation: Evaluation) -> Floats:
    """The odds of a doubt follow what it would gain against this opponent, within bounds."""
    prior = evaluation.prior.copy()
    ours, usual = evaluation.doubt_gains
    odds = prior[0] / max(1 - prior[0], 1e-6) * np.clip((ours / usual) ** 2, 1 / _MOST_SHIFT, _MOST_SHIFT)
    least = _MOST_DOUBT * (max(ours - usual, 0) / _CLEAR_GAIN) ** 2
    prior[0] = min(max(odds / (1 + odds), least), _MOST_DOUBT)
    prior[1:] *= (1 - prior[0]) / prior[1:].sum()
    return prior


def _with_caution(evaluation: Evaluation, level: Level) -> Floats:
    """Against players unlike the network, a lead is safer, and a runner likelier the king."""
    prior, lead = evaluation.prior.copy(), min(evaluation.value / _CLEAR_LEAD, 1)
    if level.sees_races:
        prior *= np.exp(-_RACE_LOSS_AVERSION * evaluation.race_loss_beyond(level.least_king_chance))
    if evaluation.can_doubt and lead > 0 and evaluation.steps_left(evaluation.game["doubtable"]) > 1:
        prior[0] *= math.exp(-level.caution * lead * min((1 - evaluation.lie_chance) / _CLEAR_RISK, 1))
    return prior / float(prior.sum())


def _forget(rebuilt: Rebuilt, chance: float, random: np.random.Generator) -> None:
    """Lose track of how some enemy pieces have behaved. The move just made is too fresh to forget."""
    game = rebuilt.games[0]
    lost = (game["owner"] != game["turn"]) & (random.random(len(game["owner"])) < chance)
    lost &= np.arange(len(lost)) != game["doubtable"]
    game["weight"][lost] = game["weight"][lost] > 0
    for field in ("distance_counts", "declined", "ignored", "fled", "advances", "last_distance"):
        game[field][lost] = 0
