"""Levels 3 to 5: the network, with lapses below level 5 and search at it."""

import math
from dataclasses import dataclass

import numpy as np

from usoneko.games.doubt.engine import search
from usoneko.games.doubt.engine.evaluation import Mind, choose_setup
from usoneko.games.doubt.engine.from_view import Recalled, recall
from usoneko.games.doubt.engine.heuristics import Sense, acting_seat, luck_for
from usoneko.games.doubt.engine.layout import FACES, Floats, action_name
from usoneko.games.doubt.engine.network import Network, shipped
from usoneko.games.doubt.rules.actions import Action, Setup, parse
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View

_ABSURD = 16.0  # a move this far below the best in log-odds is never played, however careless the level
_DOOM_AVERSION = 12.0  # without search, how hard the log-odds of an action fall with its chance of doom
_CAUTION = 4.0  # the most that the log-odds of a doubt fall by, so that one with much to gain is still made
_CLEAR_LEAD = 0.25  # the value from which they fall that far
_CLEAR_RISK = 0.15  # likewise the chance that the move was true
_LEAST_ROYAL = 0.3  # a piece about to win the race is taken for the king at least this much


@dataclass(frozen=True, slots=True)
class Character:
    searches: bool = False
    sees_races: bool = True
    cautious: bool = True
    temperature: float = 1.0  # above 1, it settles for second-best moves more often
    forgetting: float = 0.0  # the chance that an enemy piece's past has slipped its mind
    trust: float = 0.0  # the share of turns on which doubting does not occur to it


BARE = Character(sees_races=False, cautious=False)
LEVELS = {
    3: Character(sees_races=False, temperature=4.0, forgetting=0.65, trust=0.7),
    4: Character(temperature=2.6, forgetting=0.4, trust=0.4),
    5: Character(searches=True),
}


class NetworkPlayer:
    def __init__(
        self, character: Character, seed: int, effort: float, network: Network | None = None
    ) -> None:
        self._character, self._seed, self._network = character, seed, network or shipped()
        self._worlds = math.ceil(search.FULL_WORLDS * effort) if character.searches else 0

    def act(self, view: View) -> Action:
        random = np.random.default_rng(luck_for(self._seed, view).getrandbits(64))
        if view.phase is Phase.SETUP:
            return Setup("".join(FACES[face] for face in choose_setup(self._network, view.options, random)))
        if win := Sense(view).sure_win():
            return win
        recalled = recall(view)
        if self._character.forgetting:
            _forget(recalled, self._character.forgetting, random)
        mind = Mind(self._network, recalled, acting_seat(view), self._character.temperature)
        return parse(action_name(self._choose(mind, random)))

    def _choose(self, mind: Mind, random: np.random.Generator) -> int:
        character = self._character
        if character.sees_races and (step := mind.winning_step()):
            return step
        if character.cautious:
            mind.prior = _with_caution(mind, character.sees_races)
        if self._worlds:
            return int(mind.actions[search.decide(mind, self._worlds, random)])
        weights = mind.prior.astype(np.float64)
        if character.sees_races:
            weights *= np.exp(-_DOOM_AVERSION * mind.doom)
        moves = weights[int(mind.can_doubt) :]
        if share := moves.sum():
            moves[moves < moves.max() * math.exp(-_ABSURD / character.temperature)] = 0
            moves *= share / moves.sum()
        if mind.can_doubt and len(weights) > 1 and random.random() < character.trust:
            weights[0] = 0
        return int(random.choice(mind.actions, p=weights / weights.sum()))


def _with_caution(mind: Mind, sees_races: bool) -> Floats:
    """The network expects its equal. Against others a lead is safer, and a runner likelier the king."""
    prior, lead = mind.prior.copy(), min(mind.value / _CLEAR_LEAD, 1)
    if sees_races:
        prior *= np.exp(-_DOOM_AVERSION * mind.doom_beyond(_LEAST_ROYAL))
    if mind.can_doubt and lead > 0 and mind.steps_left(mind.game["doubtable"]) > 1:
        prior[0] *= math.exp(-_CAUTION * lead * min((1 - mind.lie_chance) / _CLEAR_RISK, 1))
    return prior / float(prior.sum())


def _forget(recalled: Recalled, chance: float, random: np.random.Generator) -> None:
    """Lose track of how some enemy pieces have behaved. The move just made is too fresh to forget."""
    game = recalled.games[0]
    lost = (game["owner"] != game["turn"]) & (random.random(len(game["owner"])) < chance)
    lost &= np.arange(len(lost)) != game["doubtable"]
    game["weight"][lost] = game["weight"][lost] > 0
    for field in ("strides", "declined", "ignored", "fled", "advances", "stride"):
        game[field][lost] = 0
