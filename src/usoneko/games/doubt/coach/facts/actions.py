"""Facts about what one of the seat's own actions does."""

from typing import Literal

from msgspec import Struct

from usoneko.core.text import Text, text_in
from usoneko.games.doubt.coach.facts.base import Fact, Mark, a_piece, either, marked, own, steps
from usoneko.games.doubt.rules.options import KING

_WORTH_QUOTING = 20  # a lower chance of being the king is no reason for anything


class OfAction(Fact, frozen=True):
    action: str


class Attacker(Struct, frozen=True):
    square: str
    faces: str  # those, of the faces it may have, with which it could capture
    shown: bool


class Threat(Struct, frozen=True):
    """To an own piece, if the game goes on and the opponent is to move."""

    square: str
    face: str
    attackers: tuple[Attacker, ...]
    percent: int  # that one of them has such a face

    def source(self) -> Text:
        first = self.attackers[0]
        if first.shown:
            return enemy(first.square, first.faces)
        suspects = [
            Text("{square} (if it is {faces})", square=each.square, faces=either([*map(a_piece, each.faces)]))
            for each in self.attackers
        ]
        return Text("the hidden piece on {squares}", squares=either(suspects))

    def marks(self) -> list[Mark]:
        attackers = [each.square for each in self.attackers]
        return [*marked(attackers, "threat"), *(Mark(self.square, "threat", each) for each in attackers)]


def enemy(square: str, face: str | None) -> Text:
    if face == KING:
        return Text("the enemy king on {square}", square=square)
    if face:
        return Text("the face-up {face} on {square}", face=face, square=square)
    return Text("the hidden piece on {squares}", squares=square)


class Wins(OfAction, frozen=True):
    """Whatever the hidden faces are."""

    how: Literal["goal", "walk", "take", "doubt"]

    def text(self, your: Text) -> Text:
        return {
            "goal": Text("That is a goal, so {your} king wins the game.", your=your),
            "walk": Text("Nothing can stop {your} king from reaching its goal.", your=your),
            "take": Text("Taking it wins the game."),
            "doubt": Text("A king moves only 1, so a doubt wins the game."),
        }[self.how]


class Endangers(OfAction, frozen=True):
    threat: Threat  # after the action

    def text(self, your: Text) -> Text:
        threat = self.threat
        values = {"square": threat.square, "piece": own(threat.face, your), "source": threat.source()}
        if threat.attackers[0].shown:
            return Text("On {square}, {piece} can then be captured by {source}.", **values)
        return Text(
            "On {square}, {piece} can then be captured by {source}: a {percent}% chance.",
            percent=threat.percent,
            **values,
        )

    def marks(self) -> list[Mark]:
        return self.threat.marks()


class Saves(OfAction, frozen=True):
    threat: Threat  # before the action; none of its attackers can capture afterwards

    def text(self, your: Text) -> Text:
        threat = self.threat
        values = {"square": threat.square, "piece": own(threat.face, your), "source": threat.source()}
        if threat.attackers[0].shown:
            return Text("It saves {piece} on {square} from {source}.", **values)
        return Text(
            "It saves {piece} on {square} from {source}, a {percent}% threat.",
            percent=threat.percent,
            **values,
        )

    def marks(self) -> list[Mark]:
        return self.threat.marks()


class AtEnemy(OfAction, frozen=True):
    square: str
    face: str | None  # if shown, or the king by elimination
    king_percent: int

    def victim(self) -> Text:
        piece = enemy(self.square, self.face)
        if self.face or self.king_percent < _WORTH_QUOTING:
            return piece
        return Text("{piece}, the king {percent}% of the time", piece=piece, percent=self.king_percent)

    def marks(self) -> list[Mark]:
        return marked([self.square])


class Captures(AtEnemy, frozen=True):
    def text(self, your: Text) -> Text:
        return Text("It captures {victim}.", victim=self.victim())


class Attacks(AtEnemy, frozen=True):
    source: str

    def text(self, your: Text) -> Text:
        values = {"source": self.source, "victim": self.victim()}
        if self.face or self.king_percent >= _WORTH_QUOTING:
            return Text("From {source} it attacks {victim}.", **values)
        return Text("From {source} it attacks {victim}: see whether that piece dodges.", **values)

    def marks(self) -> list[Mark]:
        return [Mark(self.square, "clue", self.source)]


class Guards(OfAction, frozen=True):
    """The piece attacks squares that none did, on a shortest way from `runner` to its goal."""

    runner: str | None  # None for the squares beside the enemy's goals
    squares: tuple[str, ...]

    def text(self, your: Text) -> Text:
        if self.runner:
            return Text("This guards {squares} on its way.", squares=self.squares)
        return Text("It guards {squares}, beside the enemy's goal.", squares=self.squares)

    def marks(self) -> list[Mark]:
        return marked(self.squares)


class Unguards(OfAction, frozen=True):
    squares: tuple[str, ...]  # beside the enemy's goals

    def text(self, your: Text) -> Text:
        return Text("It leaves {squares} unguarded, beside the enemy's goal.", squares=self.squares)

    def marks(self) -> list[Mark]:
        return marked(self.squares, "threat")


class LosesRace(OfAction, frozen=True):
    square: str
    percent: int  # that the piece there is the king

    def text(self, your: Text) -> Text:
        if self.percent == 100:
            return Text("Nothing can then keep the enemy king on {square} from its goal.", square=self.square)
        return Text(
            "If {square} is the king, a {percent}% chance, nothing can then keep it from its goal.",
            square=self.square,
            percent=self.percent,
        )

    def marks(self) -> list[Mark]:
        return marked([self.square], "threat")


class KingSteps(OfAction, frozen=True):
    """Honest steps from the own king to its nearer goal, on an empty board."""

    goal: str
    before: int
    after: int

    def text(self, your: Text) -> Text:
        values = {"your": your, "steps": steps(self.after), "goal": self.goal}
        if self.after < self.before:
            gain = self.before - self.after
            return Text(
                "It gains {gain} in the race: {your} king is then {steps} from {goal}.",
                gain=steps(gain),
                **values,
            )
        if self.after > self.before:
            return Text("It loses ground in the race: {your} king is then {steps} from {goal}.", **values)
        return Text("It gains nothing in the race: {your} king stays {steps} from {goal}.", **values)

    def marks(self) -> list[Mark]:
        return marked([self.goal])


class Looks(OfAction, frozen=True):
    """What the opponent can make of a move that may be doubted."""

    tell: Literal["face_up", "counted", "changed", "steady", "first"]
    distance: int
    earlier: int | None = None  # for "changed": a distance that the piece has moved

    def text(self, your: Text) -> Text:
        distance = self.distance
        return {
            "face_up": Text("The piece is face up, so the opponent can see that this is a lie."),
            "counted": Text(
                "None of {your} hidden pieces truly moves {distance}, so the opponent can be sure of the "
                "lie.",
                your=your,
                distance=distance,
            ),
            "changed": Text(
                "The piece has moved {earlier} before, so moving {distance} shows that it has lied.",
                earlier=self.earlier,
                distance=distance,
            ),
            "steady": Text("It has always moved {distance}, so the lie fits its story.", distance=distance),
            "first": Text("As its first move, the lie disguises it as a {distance}.", distance=distance),
        }[self.tell]


class Stakes(OfAction, frozen=True):
    """What a doubt of this move would do."""

    face: str
    lie: bool

    def text(self, your: Text) -> Text:
        if not self.lie:
            return Text("The move is true, so a doubt would cost the opponent a piece.")
        if self.face == KING:
            return Text("It is the king that lies, so one doubt would end the game.")
        return Text("It is a lie, so a doubt would take the piece.")


class ShowsKing(OfAction, frozen=True):
    def text(self, your: Text) -> Text:
        return Text("The capture shows {your} king, which can never again lie unseen.", your=your)


class PosesAsKing(OfAction, frozen=True):
    def text(self, your: Text) -> Text:
        return Text("It nears the goal one square at a time, so it can pose as {your} king.", your=your)


class Protects(OfAction, frozen=True):
    """After the action, the piece on `source` could capture whatever captures on `square`."""

    source: str
    square: str
    face: str  # of the protected piece

    def text(self, your: Text) -> Text:
        return Text(
            "On {square}, {piece} is then protected from {source}, ready to take back.",
            square=self.square,
            piece=own(self.face, your),
            source=self.source,
        )

    def marks(self) -> list[Mark]:
        return [Mark(self.source, "clue"), Mark(self.square, "clue", self.source)]


class Covers(OfAction, frozen=True):
    """The empty squares that the piece attacks from its new place, which are more than before."""

    source: str
    squares: tuple[str, ...]
    safe: bool  # no enemy piece can capture it there

    def text(self, your: Text) -> Text:
        values = {"source": self.source, "count": len(self.squares)}
        if self.safe:
            return Text("On {source} it is out of every enemy's reach, and covers {count} squares.", **values)
        return Text("From {source} it covers {count} squares.", **values)

    def marks(self) -> list[Mark]:
        return marked(self.squares, "way")


class Idle(OfAction, frozen=True):
    """The action captures nothing, and the piece attacks nothing from its new place."""

    def text(self, your: Text) -> Text:
        return text_in("advice", "It takes nothing and threatens nothing.")


class PassesOver(OfAction, frozen=True):
    square: str  # where another action would capture

    def text(self, your: Text) -> Text:
        return Text("It passes over the capture on {square}.", square=self.square)

    def marks(self) -> list[Mark]:
        return marked([self.square])
