"""One decision weighed by the engine. Whether to doubt and what to move are weighed apart.

Winning chances are rounded to whole percentages here, so that all the figures made of them agree.
"""

from typing import NamedTuple

import numpy as np

from usoneko.games.doubt.bots.heuristics import Heuristics, acting_seat, rng_for
from usoneko.games.doubt.coach.evidence import lie_percent
from usoneko.games.doubt.coach.merits import is_open_lie, wins_at_once
from usoneko.games.doubt.coach.odds import BeliefOdds, uncertain_percent
from usoneko.games.doubt.coach.reading import Reading
from usoneko.games.doubt.coach.review_format import Choice
from usoneko.games.doubt.engine import search
from usoneko.games.doubt.engine.evaluation import Evaluation, encoder_for
from usoneko.games.doubt.engine.from_view import rebuild
from usoneko.games.doubt.engine.layout import KING, NOBODY, action_name, action_named, square_name
from usoneko.games.doubt.engine.network.model import shipped
from usoneko.games.doubt.engine.network.policy import face_chances
from usoneko.games.doubt.rules.actions import parse
from usoneko.games.doubt.rules.view import View

DOUBT = "doubt"
WORLDS = 96
ABOUT_EQUAL = 0.035  # in winning chance; a difference within the rollouts' noise counts as equal too
_NEVER_EQUAL = 0.07  # at full effort: a gap that a reader would not call equal, however noisy
_OPEN_MIND = 0.2  # less than level 5's, as these chances are quoted: it mends the network's surest guesses
_ONLOOKERS = 12


class Doubting(NamedTuple):
    lie_chance: float
    if_doubted: float
    if_trusted: float | None  # with the best move; None if there is no move
    clear: bool  # whether the two differ by more than chance and the margin

    @property
    def worth(self) -> float:
        return 0.0 if self.if_trusted is None else round(self.if_doubted - self.if_trusted, 2)


class Advice:
    def __init__(self, view: View, played: str | None = None, worlds: int = WORLDS) -> None:
        """For a seat that is to act, after the set-up. The action it played is weighed too, if given."""
        self.view, self._worlds = view, worlds
        self.evaluation = evaluation = Evaluation(
            shipped(), rebuild(view), acting_seat(view), open_mind=_OPEN_MIND
        )
        self._random = np.random.default_rng(rng_for(0, view).getrandbits(64))
        self.reading = Reading(view, BeliefOdds(evaluation, np.random.default_rng(0)))
        self.win = self._certain_win(played)
        """An action that is certain to win, or else empty."""
        also = [self._row(name) for name in (played, self.win) if name]
        tried = search.search(evaluation, search.candidates(evaluation, WORLDS, also), worlds, self._random)
        names = [action_name(action) for action in evaluation.actions[tried.rows].tolist()]
        self._results = dict(zip(names, (tried.results + 1) / 2, strict=True))
        self._policy = dict(zip(names, search.improve(evaluation, tried).tolist(), strict=True))
        self._chances = {
            name: uncertain_percent((value + 1) / 2) / 100
            for name, value in zip(names, search.values(evaluation, tried).tolist(), strict=True)
        }
        if self.win:
            self._results[self.win][:] = self._chances[self.win] = 1
        self.best_move = self._best_move(played)
        """The best action other than a doubt, if there is one."""
        self.doubting = self._doubting() if evaluation.can_doubt else None
        self.best = DOUBT if self._should_doubt(played) else self.best_move or DOUBT

    @property
    def choices(self) -> list[Choice]:
        tried = map(self.choice, self._chances)
        return sorted(tried, key=lambda choice: (choice["action"] != self.best, -choice["chance"]))

    @property
    def equals(self) -> list[str]:
        """The choices in which neither the doubt nor the move is a mistake."""
        return [choice["action"] for choice in self.choices if not self.cost(choice["action"])]

    def choice(self, name: str) -> Choice:
        return Choice(action=name, chance=self._chances[name], lie=self.view.is_lie(parse(name)))

    def cost(self, name: str) -> float:
        return round(self.doubt_cost(name) + self.move_cost(name), 2)

    def doubt_cost(self, name: str) -> float:
        """Of doubting, or of letting the move stand, whichever this action does."""
        if self.doubting is None or not self.doubting.clear:
            return 0.0
        return max(0.0, -self.doubting.worth if name == DOUBT else self.doubting.worth)

    def move_cost(self, name: str) -> float:
        """Beside the best move, whether or not a doubt was better than both."""
        if name == DOUBT or self.best_move is None or not self._falls_short(name, self.best_move):
            return 0.0
        return round(self._chances[self.best_move] - self._chances[name], 2)

    @property
    def kings(self) -> dict[str, float]:
        """By square, each enemy piece's chance of being the king, where it is not 0."""
        game, chances = self.evaluation.game, self.evaluation.belief.chances[:, KING]
        slots = np.flatnonzero((game["owner"] != self.evaluation.side) & (chances > 0))
        return {square_name(int(game["square"][slot])): round(float(chances[slot]), 3) for slot in slots}

    def exposure(self) -> tuple[float, float]:
        """The chance that the network would give our real king from the other seat, and the even share.

        The other seat's own faces are drawn from our belief, so that the answer owes nothing to them.
        """
        evaluation, game = self.evaluation, self.evaluation.game
        masks = (
            (game["owner"] == evaluation.side)
            & (game["square"] != 0)
            & (game["shown"] + game["dropped"] == 0)
        )
        if not masks[evaluation.king]:
            return 1.0, 1.0
        worlds = evaluation.belief.worlds(_ONLOOKERS, self._random)
        worlds["turn"], worlds["doubtable"], worlds["penalty"] = 1 - evaluation.side, NOBODY, 0
        batch = encoder_for(int(game["size"]))(worlds, np.arange(_ONLOOKERS, dtype=np.int32))
        royal = face_chances(batch.pieces, evaluation.network(batch).piece_out)[:, :, KING].mean(axis=0)
        return round(float(royal[evaluation.king] / royal[masks[: len(royal)]].sum()), 3), round(
            1 / int(masks.sum()), 3
        )

    def _certain_win(self, played: str | None) -> str:
        if played and wins_at_once(self.reading, parse(played)):
            return played
        step = self.evaluation.winning_step()
        return str(Heuristics(self.view).sure_win() or (action_name(step) if step else ""))

    def _best_move(self, played: str | None) -> str | None:
        moves = [name for name in self._chances if name != DOUBT]
        if not moves or self.win in moves:
            return self.win if moves else None
        # The policy's favourite, not the highest mean, which would often be only the luckiest.
        best = max(moves, key=lambda name: (not is_open_lie(self.reading, parse(name)), self._policy[name]))
        highest = max(moves, key=self._chances.__getitem__)
        if self._falls_short(best, highest):
            best = highest
        return played if played in moves and self._chances[played] >= self._chances[best] else best

    def _doubting(self) -> Doubting:
        lie_chance, move = lie_percent(self.reading) / 100, self.best_move
        if move is None:
            return Doubting(lie_chance, self._chances[DOUBT], None, True)
        clear = self._falls_short(DOUBT, move) or self._falls_short(move, DOUBT)
        return Doubting(lie_chance, self._chances[DOUBT], self._chances[move], clear)

    def _should_doubt(self, played: str | None) -> bool:
        doubting = self.doubting
        if doubting is None or self.win:
            return self.win == DOUBT
        if doubting.clear:
            return doubting.worth >= 0
        if played:
            return played == DOUBT
        if doubting.lie_chance in (0, 1):
            return doubting.lie_chance == 1
        return self._policy[DOUBT] > 0.5 and doubting.worth >= 0

    def _row(self, name: str) -> int:
        return int(np.argmax(self.evaluation.actions == action_named(name)))

    def _falls_short(self, name: str, other: str) -> bool:
        noise = (self._results[other] - self._results[name]).std() / self._worlds**0.5
        margin = np.clip(
            2 * noise, ABOUT_EQUAL, max(ABOUT_EQUAL, _NEVER_EQUAL * (WORLDS / self._worlds) ** 0.5)
        )
        return bool(self._chances[other] - self._chances[name] > margin)
