"""One decision weighed by the engine. Whether to doubt and what to move are weighed apart.

Every figure that advice quotes comes from this one belief and the rollouts drawn from it. Chances are whole
percentages, so that all the figures made of them agree.
"""

import numpy as np

from usoneko.games.doubt.bots.heuristics import Heuristics, acting_seat, rng_for
from usoneko.games.doubt.coach import evidence
from usoneko.games.doubt.coach.comparison import balance, compare
from usoneko.games.doubt.coach.merits import is_open_lie, is_safe, wins_at_once
from usoneko.games.doubt.coach.odds import BeliefOdds, uncertain_percent
from usoneko.games.doubt.coach.optimism import between_equals
from usoneko.games.doubt.coach.reading import Reading
from usoneko.games.doubt.coach.review_format import Choice, Doubting, Stance
from usoneko.games.doubt.engine import search
from usoneko.games.doubt.engine.evaluation import Evaluation, encoder_for
from usoneko.games.doubt.engine.from_view import rebuild
from usoneko.games.doubt.engine.layout import KING, NOBODY, action_name, action_named
from usoneko.games.doubt.engine.network.model import shipped
from usoneko.games.doubt.engine.network.policy import face_chances
from usoneko.games.doubt.rules.actions import Move, Remove, parse
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View

DOUBT = "doubt"
WORLDS = 96
ABOUT_EQUAL = 3.5  # points of winning chance; a difference within the rollouts' noise counts as equal too
_SAME = 2  # what the coach may give up, in a sample, for a move that it can explain
_NEVER_EQUAL = 7  # at full effort: a gap that a reader would not call equal, however noisy
# Rollouts take the chance of a lie for granted, but it is a guess about this opponent. So a doubt that may
# well be wrong must lead by more than a move need. benchmarks/doubt_early.py plays such doubts out.
_DOUBT_LEAD = 8
_SAFE_DOUBT = 80  # the chance of a lie from which a doubt is no gamble
OPEN_MIND = 0.2  # less than level 5's, as these chances are quoted: it mends the network's surest guesses
_ONLOOKERS = 12
_IN_DANGER = 25  # the chance of a threat at which a player thinks of moving the piece away


class Advice:
    def __init__(self, view: View, played: str | None = None, worlds: int = WORLDS) -> None:
        """For a seat that is to act, after the set-up. The action it played is weighed too, if given."""
        self.view, self._worlds = view, worlds
        self.evaluation = evaluation = Evaluation(
            shipped(), rebuild(view), acting_seat(view), open_mind=OPEN_MIND
        )
        self._random = np.random.default_rng(rng_for(0, view).getrandbits(64))
        self.odds = BeliefOdds(evaluation, np.random.default_rng(0))
        self.reading = Reading(view, self.odds, self._sudden_loss)
        self.win = self._certain_win(played)
        """An action that is certain to win, or else empty."""
        self.capture = self._likeliest_capture()
        """The capture that a player would think of first, or else empty."""
        endangered = self._most_endangered() if view.phase is Phase.MOVE else None
        escape = "" if endangered is None else self._escape(endangered)
        self.trapped = None if escape else endangered
        """The id of the own piece in most danger, if it has no safe move."""
        also = [self._row(name) for name in (played, self.win, self.capture, escape) if name]
        tried = search.search(evaluation, search.candidates(evaluation, WORLDS, also), worlds, self._random)
        tried = tried._replace(results=between_equals(evaluation, tried.results))
        names = [action_name(action) for action in evaluation.actions[tried.rows].tolist()]
        self._results = dict(zip(names, (tried.results + 1) / 2, strict=True))
        self._policy = dict(zip(names, search.improve(evaluation, tried).tolist(), strict=True))
        self._percents = {
            name: self._within_the_odds(name, uncertain_percent((value + 1) / 2))
            for name, value in zip(names, search.values(evaluation, tried).tolist(), strict=True)
        }
        if self.win:
            self._results[self.win][:], self._percents[self.win] = 1, 100
        self.best_move = self._best_move(played)
        """The best action other than a doubt, if there is one."""
        self._level(self.best_move, [name for name in names if name != DOUBT])
        stance = self._stance() if evaluation.can_doubt else None
        self.best = DOUBT if stance == "doubt" else self.best_move or DOUBT
        self._level(self.best, names)
        self.doubting = None if stance is None else self._doubting(stance)

    def percent(self, name: str) -> int:
        """The chance of winning after one of the actions tried."""
        return self._percents[name]

    def choice(self, name: str) -> Choice:
        sound = not (self.doubt_cost(name) or self.move_cost(name))
        return Choice(name, self.percent(name) / 100, self.view.is_lie(parse(name)), sound)

    @property
    def choices(self) -> list[Choice]:
        tried = map(self.choice, self._percents)
        return sorted(tried, key=lambda choice: (choice.action != self.best, -choice.chance))

    def doubt_cost(self, name: str) -> float:
        """Of doubting, or of letting the move stand, whichever this action does."""
        if self.doubting is None or self.best_move is None:
            return 0.0
        chosen, other = (DOUBT, self.best_move) if name == DOUBT else (self.best_move, DOUBT)
        return self._cost(chosen, other)

    def move_cost(self, name: str) -> float:
        """Beside the best move, whether or not a doubt was better than both."""
        return 0.0 if name == DOUBT or self.best_move is None else self._cost(name, self.best_move)

    def worse_moves(self, name: str) -> list[str]:
        """The moves tried that fall clearly short of this one: the tempting capture, then the best first."""
        worse = [other for other in self._percents if other != DOUBT and self._falls_short(other, name)]
        return sorted(worse, key=lambda other: (other != self.capture, -self.percent(other)))

    def exposure(self) -> tuple[float, float]:
        """The chance that the network would give our real king from the other seat, and the even share.

        The other seat's own faces are drawn from our belief, so that the answer owes nothing to them.
        """
        evaluation, game = self.evaluation, self.evaluation.game
        suspects = [self.odds.slot(square) for square in self.view.suspects(self.reading.seat)]
        if len(suspects) == 1:
            return 1.0, 1.0
        worlds = evaluation.belief.worlds(_ONLOOKERS, self._random)
        worlds["turn"], worlds["doubtable"], worlds["penalty"] = 1 - evaluation.side, NOBODY, 0
        batch = encoder_for(int(game["size"]))(worlds, np.arange(_ONLOOKERS, dtype=np.int32))
        royal = face_chances(batch.pieces, evaluation.network(batch).piece_out)[:, :, KING].mean(axis=0)
        return round(float(royal[evaluation.king] / royal[suspects].sum()), 3), round(1 / len(suspects), 3)

    def _certain_win(self, played: str | None) -> str:
        if played and wins_at_once(self.reading, parse(played)):
            return played
        step = self.evaluation.winning_step()
        return str(Heuristics(self.view).sure_win() or (action_name(step) if step else ""))

    def _likeliest_capture(self) -> str:
        kings = self.reading.kings
        captures = [move for move in self.view.legal if isinstance(move, Move) and move.target in kings]
        return str(max(captures, key=lambda move: kings[move.target], default=""))

    def _most_endangered(self) -> int | None:
        """Other than the king, whose escapes the network ranks high by itself."""
        king = self.view.board[self.reading.king].id
        chances = {piece: threat.percent for piece, threat in self.reading.threats().items() if piece != king}
        piece = max(chances, key=chances.__getitem__, default=None)
        return piece if piece is not None and chances[piece] >= _IN_DANGER else None

    def _escape(self, piece: int) -> str:
        """The network's favourite among the piece's moves to safety, or else empty."""
        board, prior = self.view.board, self.evaluation.prior
        moves = [
            each for each in self.view.legal if isinstance(each, Move) and board[each.origin].id == piece
        ]
        moves.sort(key=lambda move: -prior[self._row(str(move))])
        return str(next((move for move in moves if is_safe(self.reading, move)), ""))

    def _within_the_odds(self, name: str, percent: int) -> int:
        """The rollouts are a sample of the belief, and must not contradict its exact odds."""
        reading, action = self.reading, parse(name)
        if isinstance(action, Move | Remove):
            return max(percent, reading.kings.get(action.target, 0))
        if name != DOUBT:
            return percent
        if (wrong := evidence.penalty(reading)).costs == "king":
            percent = min(percent, max(1, 100 - wrong.percent))
        return max(percent, evidence.king_lie_percent(reading))

    def _sudden_loss(self, name: str) -> int:
        """A rollout is worth exactly nothing only if it was lost before our next turn."""
        return min(round(100 * float((self._results[name] == 0).mean())), 100 - self.percent(name))

    def _best_move(self, played: str | None) -> str | None:
        moves = [name for name in self._percents if name != DOUBT]
        if not moves or self.win in moves:
            return self.win if moves else None
        # The policy's favourite, not the highest mean, which would often be only the luckiest.
        best = max(moves, key=lambda name: (not is_open_lie(self.reading, parse(name)), self._policy[name]))
        highest = max(moves, key=self.percent)
        if self._falls_short(best, highest):
            best = highest
        if not self._has_a_point(best):
            level = [name for name in moves if self.percent(name) >= self.percent(best) - _SAME]
            level = [
                name for name in level if not self._falls_short(name, highest) and self._has_a_point(name)
            ]
            best = max(level, key=self._policy.__getitem__, default=best)
        return played if played in moves and self.percent(played) >= self.percent(best) else best

    def _has_a_point(self, name: str) -> bool:
        """Of moves that do as well, the coach prefers one that the facts speak for, on balance."""
        reading = self.reading
        if is_open_lie(reading, parse(name)):
            return False
        return compare(reading, name, None).has_a_point and balance(reading, name) > 0

    def _level(self, best: str | None, names: list[str]) -> None:
        """What seems to beat the advised action does so by noise, so the two are given the same chance."""
        for name in names if best else ():
            self._percents[name] = min(self._percents[name], self._percents[best or name])

    def _stance(self) -> Stance:
        move, lie = self.best_move, evidence.lie_percent(self.reading)
        if move is None or self.win == DOUBT:
            return "doubt"
        if self.win or not lie or self._falls_short(DOUBT, move):
            return "trust"
        lead = self.percent(DOUBT) - self.percent(move)
        if lie >= _SAFE_DOUBT or (self._falls_short(move, DOUBT) and lead >= _DOUBT_LEAD):
            return "doubt"
        return "gamble"

    def _doubting(self, stance: Stance) -> Doubting:
        trusted = None if self.best_move is None else self.percent(self.best_move) / 100
        return Doubting(evidence.lie_percent(self.reading) / 100, self.percent(DOUBT) / 100, trusted, stance)

    def _row(self, name: str) -> int:
        return int(np.argmax(self.evaluation.actions == action_named(name)))

    def _cost(self, name: str, other: str) -> float:
        return (self.percent(other) - self.percent(name)) / 100 * self._falls_short(name, other)

    def _falls_short(self, name: str, other: str) -> bool:
        noise = 100 * (self._results[other] - self._results[name]).std() / self._worlds**0.5
        widest = max(ABOUT_EQUAL, _NEVER_EQUAL * (WORLDS / self._worlds) ** 0.5)
        return bool(self.percent(other) - self.percent(name) > np.clip(2 * noise, ABOUT_EQUAL, widest))
