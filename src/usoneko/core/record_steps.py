"""Playing a record's steps, as its writer or a chess or shogi player would have written them."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from usoneko.core.errors import IllegalAction, NotationError
from usoneko.core.game import State
from usoneko.core.record_lines import Entry, plain, read_entry, words_of
from usoneko.core.text import Text, excerpt

_FEW_ACTIONS = 3  # as many as a message lists
_LONGEST_ACTION = 4  # words
_SEAT = re.compile(r"([0-9]{1,2}):")


def numbers_count_moves(entries: Sequence[Entry]) -> bool:
    """Whether the bare numbers run 1, 2, 3, starting again only from 1, as seats do not."""
    numbers = [entry.seat or 0 for entry in entries if entry.bare]
    return bool(numbers) and all(n == 1 or n == before + 1 for before, n in pairwise([0, *numbers]))


def by_name(line: str, names: Mapping[int, str]) -> Entry | None:
    """The step, if the line begins with a player's name and a colon."""
    entry = read_entry(line)
    for written in (plain(line), entry.action if entry.seat is None else ""):
        for name in sorted({plain(name).lower() for name in names.values()} - {""}, key=len, reverse=True):
            if found := re.fullmatch(rf"[\"“]?{re.escape(name)}[\"”]? ?: ?(.+)", written.lower()):
                seats = [seat for seat, each in names.items() if plain(each).lower() == name]
                if len(seats) > 1:
                    text = Text("two players are called “{name}”: give the seat's number", name=excerpt(name))
                    raise NotationError("which_seat", text)
                return Entry(seats[0], written[-len(found[1]) :])
    return None


class Steps:
    """`expand` gives the notation for a game's short forms, and `check` may refuse a position."""

    def __init__(
        self, forfeit: str | None, expand: Callable[[str], str], check: Callable[[State], None]
    ) -> None:
        self._forfeit, self._expand, self._check = forfeit, expand, check

    def play(self, state: State, entry: Entry) -> State:
        """A line is one action if it can be read so, and otherwise several."""
        try:
            return self._one(state, entry.seat, entry.action)
        except NotationError as error:
            words = words_of(entry.action)
            if words == [entry.action] or (words and error.code in ("which_seat", "match_over", "no_wall")):
                raise
            return self._several(state, entry.seat, words, error)

    def _several(self, state: State, seat: int | None, words: list[str], whole: NotationError) -> State:
        while words:
            if found := _SEAT.match(words[0]):
                seat, rest = int(found[1]), words.pop(0)[found.end() :]
                words[:0] = [rest] if rest else []
            for count in range(min(len(words), _LONGEST_ACTION), 0, -1):
                try:
                    state = self._one(state, seat, " ".join(words[:count]))
                    break
                except NotationError as error:
                    if error.code in ("which_seat", "match_over", "no_wall"):
                        raise
            else:
                raise whole
            seat, words = None, words[count:]
        return state

    def _one(self, state: State, seat: int | None, written: str) -> State:
        if state.outcome:
            raise NotationError("match_over", Text("the match is over"))
        self._check(state)
        action = self._expand(written)
        if seat is not None:
            try:
                return state.apply(seat, action)
            except IllegalAction as error:
                if error.code != "not_your_turn":
                    raise
                raise IllegalAction(error.code, _whose_turn(state, seat)) from error
        after = state.apply(state.to_act[0], action)
        action = after.steps[-1].action
        if len(state.to_act) > 1 or action == self._forfeit:
            text = Text("more than one player could do this: say which, like “0: {action}”", action=action)
            raise NotationError("which_seat", text)
        return after


def _whose_turn(state: State, seat: int) -> Text:
    """A typed record may lack a step that nobody says aloud at a real table, such as `pass`."""
    due = state.to_act[0]
    if len(legal := state.legal(due)) > _FEW_ACTIONS:
        return Text("it is seat {due}’s turn, not seat {seat}’s", due=due, seat=seat)
    actions = [f"“{due}: {action}”" for action in legal]
    return Text("before seat {seat} acts, one of these must come: {actions}", seat=seat, actions=actions)
