"""Facts about an enemy piece: what it may be, and what a doubt of its move would risk."""

from usoneko.core.text import Text
from usoneko.games.doubt.coach.facts.base import Fact, Mark, a_piece, marked, steps
from usoneko.games.doubt.rules.options import RANGES

_UNLIKELY = 35


class OfPiece(Fact, frozen=True):
    square: str

    def marks(self) -> list[Mark]:
        return marked([self.square])


class FaceUp(OfPiece, frozen=True):
    """The piece that has just moved is shown."""

    face: str
    distance: int

    def text(self, your: Text) -> Text:
        values = {"piece": a_piece(self.face), "distance": self.distance}
        if RANGES[self.face] == self.distance:
            return Text("It is face up as {piece} and moved {distance}, so the move is true.", **values)
        return Text("It is face up as {piece} but moved {distance}, so the move is a lie.", **values)


class Distances(OfPiece, frozen=True):
    distances: tuple[int, ...]  # of its latest moves; of all its moves, if they are the same

    def text(self, your: Text) -> Text:
        *earlier, latest = self.distances
        if not earlier:
            return Text("It has not moved before, so no earlier move contradicts this one.")
        if set(earlier) == {latest}:
            count = len(self.distances)
            return Text("It has moved {count} times, and always {latest}.", count=count, latest=latest)
        return Text(
            "It moved {earlier}, then {latest}, so it has lied at least once.", earlier=earlier, latest=latest
        )


class PassedCapture(OfPiece, frozen=True):
    """From `origin`, a piece of this range could have captured on `target`, and nothing was captured."""

    origin: str
    target: str
    distance: int

    def text(self, your: Text) -> Text:
        return Text(
            "From {origin} it passed over a capture on {target}, at distance {distance}.",
            origin=self.origin,
            target=self.target,
            distance=self.distance,
        )

    def marks(self) -> list[Mark]:
        return [*marked([self.square, self.origin]), Mark(self.target, "clue", self.origin)]


class Count(OfPiece, frozen=True):
    """Of the enemy's hidden pieces, on the board or in the hand, how many have this range."""

    distance: int
    count: int
    hidden: int
    face_up: tuple[str, ...]  # where the shown ones with that range stand

    def text(self, your: Text) -> Text:
        values = {"distance": self.distance, "count": self.count, "hidden": self.hidden}
        if not self.count:
            return Text("Every enemy piece that truly moves {distance} is face up or gone.", **values)
        if not self.face_up:
            return Text("Of the {hidden} hidden enemy pieces, {count} can truly move {distance}.", **values)
        return Text(
            "With {squares} face up, {count} of the {hidden} hidden enemy pieces can truly move {distance}.",
            squares=self.face_up,
            **values,
        )

    def marks(self) -> list[Mark]:
        return marked([self.square, *self.face_up])


class LieChance(OfPiece, frozen=True):
    percent: int

    def text(self, your: Text) -> Text:
        if self.percent == 100:
            return Text("The move to {square} is certainly a lie, so a doubt is safe.", square=self.square)
        if self.percent == 0:
            return Text("The move to {square} is certainly true.", square=self.square)
        values = {"square": self.square, "percent": self.percent}
        if self.percent < _UNLIKELY:
            return Text("The move to {square} is unlikely to be a lie: {percent}%.", **values)
        return Text("The move to {square} is a lie {percent}% of the time.", **values)


class Penalty(Fact, frozen=True):
    """Where the opponent must look for the king after a wrong doubt."""

    squares: tuple[str, ...]
    shown: bool

    def text(self, your: Text) -> Text:
        if self.shown:
            return Text("A wrong doubt lets the opponent pick {your} king, which is face up.", your=your)
        if len(self.squares) == 1:
            return Text("A wrong doubt lets the opponent pick {your} king, known by elimination.", your=your)
        return Text(
            "A wrong doubt costs a piece, and {your} king is one of {count} unshown pieces.",
            your=your,
            count=len(self.squares),
        )

    def marks(self) -> list[Mark]:
        return marked(self.squares, "own")


class KingChance(OfPiece, frozen=True):
    percent: int
    shown: bool
    likeliest: bool  # no other piece has a higher chance

    def text(self, your: Text) -> Text:
        values = {"square": self.square, "percent": self.percent}
        if self.percent == 100 and self.shown:
            return Text("The enemy king is face up on {square}.", square=self.square)
        if self.percent == 100:
            return Text("No other enemy piece can be the king, so {square} is.", square=self.square)
        if self.percent == 0:
            return Text("The piece on {square} cannot be the king.", square=self.square)
        if self.likeliest:
            return Text("No piece is likelier to be the king than {square}, at {percent}%.", **values)
        return Text("The piece on {square} is the king {percent}% of the time.", **values)


class Runner(OfPiece, frozen=True):
    """A piece that is near its goal and may be the king."""

    goal: str
    steps: int
    percent: int

    def text(self, your: Text) -> Text:
        values = {"square": self.square, "steps": steps(self.steps), "goal": self.goal}
        if self.percent == 100:
            return Text("The enemy king on {square} is {steps} from its goal, {goal}.", **values)
        return Text(
            "The piece on {square} is {steps} from its goal, {goal}, and is the king {percent}% of the time.",
            percent=self.percent,
            **values,
        )

    def marks(self) -> list[Mark]:
        return [Mark(self.square, "threat"), Mark(self.goal, "clue")]
