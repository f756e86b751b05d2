"""One decision weighed for a person: the choices worth a look, and which of them are about equal."""

from typing import NamedTuple

import numpy as np

from usoneko.games.doubt.bots.heuristics import Heuristics, acting_seat, rng_for
from usoneko.games.doubt.coach.review_format import Choice
from usoneko.games.doubt.engine import search
from usoneko.games.doubt.engine.evaluation import Evaluation, encoder_for
from usoneko.games.doubt.engine.from_view import rebuild
from usoneko.games.doubt.engine.layout import KING, NOBODY, action_name, action_named, square_name
from usoneko.games.doubt.engine.network.model import shipped
from usoneko.games.doubt.engine.network.policy import face_chances
from usoneko.games.doubt.rules.actions import parse
from usoneko.games.doubt.rules.view import View

WORLDS = 96
ABOUT_EQUAL = 0.035  # in winning chance; a difference within the rollouts' noise counts as equal too
_ONLOOKERS = 12


class Doubting(NamedTuple):
    lie_chance: float
    if_doubted: float
    if_trusted: float | None
    clear: bool  # whether the two differ by more than chance and the margin

    @property
    def worth(self) -> float:
        return 0.0 if self.if_trusted is None else round(self.if_doubted - self.if_trusted, 3)


class Advice:
    def __init__(self, view: View, played: str | None = None) -> None:
        """For a seat that is to act, after the set-up. The action it played is weighed too, if given."""
        self.view, self.heuristics = view, Heuristics(view)
        self.evaluation = evaluation = Evaluation(shipped(), rebuild(view), acting_seat(view))
        self._random = np.random.default_rng(rng_for(0, view).getrandbits(64))
        step = evaluation.winning_step()
        self.win = str(self.heuristics.sure_win() or (action_name(step) if step else ""))
        """An action that is certain to win, if there is one."""
        also = [self._row(name) for name in (played, self.win) if name]
        findings = search.search(
            evaluation, search.candidates(evaluation, WORLDS, also), WORLDS, self._random
        )
        self._names = [action_name(action) for action in evaluation.actions[findings.rows].tolist()]
        self._results = (findings.results + 1) / 2
        self._chances = (search.values(evaluation, findings) + 1) / 2
        self._policy = search.improve(evaluation, findings)
        if self.win:
            index = self._names.index(self.win)
            self._results[index] = self._chances[index] = 1
            self._policy = np.eye(len(self._names))[index]
        # The policy's favourite, not the highest mean, which would often be only the luckiest.
        self.best = self._names[int(self._policy.argmax())]
        highest = self._names[int(self._chances.argmax())]
        if self._falls_short(self.best, highest):
            self.best = highest

    @property
    def chance(self) -> float:
        """Of winning from here."""
        return round(float(self._policy @ self._chances), 3)

    @property
    def choices(self) -> list[Choice]:
        tried = map(self.choice, self._names)
        return sorted(tried, key=lambda choice: (choice["action"] != self.best, -choice["chance"]))

    @property
    def equals(self) -> list[str]:
        return [
            choice["action"] for choice in self.choices if not self._falls_short(choice["action"], self.best)
        ]

    def choice(self, name: str) -> Choice:
        chance = round(float(self._chances[self._names.index(name)]), 3)
        return Choice(action=name, chance=chance, lie=self.view.is_lie(parse(name)))

    @property
    def doubting(self) -> Doubting | None:
        if not self.evaluation.can_doubt:
            return None
        lie_chance, if_doubted = round(self.evaluation.lie_chance, 3), self.choice("doubt")["chance"]
        trusting = next((choice for choice in self.choices if choice["action"] != "doubt"), None)
        if trusting is None:
            return Doubting(lie_chance, if_doubted, None, True)
        move = trusting["action"]
        clear = self._falls_short("doubt", move) or self._falls_short(move, "doubt")
        return Doubting(lie_chance, if_doubted, trusting["chance"], clear)

    @property
    def kings(self) -> dict[str, float]:
        """By square, each enemy piece's chance of being the king, where it is not 0."""
        game, chances = self.evaluation.game, self.evaluation.belief.chances[:, KING]
        slots = np.flatnonzero((game["owner"] != self.evaluation.side) & (chances > 0))
        return {square_name(int(game["square"][slot])): round(float(chances[slot]), 3) for slot in slots}

    def race_loss(self, name: str) -> float:
        return float(self.evaluation.race_loss[self._row(name)])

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

    def _row(self, name: str) -> int:
        return int(np.argmax(self.evaluation.actions == action_named(name)))

    def _falls_short(self, name: str, other: str) -> bool:
        one, two = self._names.index(name), self._names.index(other)
        noise = (self._results[two] - self._results[one]).std() / WORLDS**0.5
        return bool(self._chances[two] - self._chances[one] > max(ABOUT_EQUAL, 2 * noise))
