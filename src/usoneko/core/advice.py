"""What the games' coaches share: sentences in a row, and players in them.

A coach sees only a view, so it knows no names, and one review serves every reader. It writes a
player as a `Text` with a seat among its values, and whoever shows the advice puts the name in.
`pages/static/shell/advice.js` does the same in a browser.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from usoneko.core.text import Text, text_in


def player(seat: int, unnamed: Text) -> Text:
    """A player, who is called `unnamed` where no names are known."""
    return Text.from_data({"message": unnamed.message, "args": {**unnamed.args, "player": seat}})


def your(seat: int) -> Text:
    """ "your", or for any other reader "Tama’s". It cannot begin a sentence."""
    return text_in("advice", "your", owner=seat)


def with_names(text: Text, names: Sequence[str | Text], reader: int | None) -> Text:
    """`reader` is the seat of whoever reads the text, if they have one."""

    def named(value: Any) -> Any:
        if isinstance(value, list):
            return [named(item) for item in value]
        if not isinstance(value, dict):
            return value
        args = value["args"]
        if "player" in args:
            return names[args["player"]]
        if args.get("owner", reader) != reader:
            return text_in("advice", "{name}’s", name=names[args["owner"]])
        return Text.from_data({**value, "args": {name: named(each) for name, each in args.items()}})

    result: Text = named(text.to_data())
    return result


def paragraph(sentences: Iterable[Text]) -> Text:
    """Japanese puts no space between sentences, so even this is translated."""
    return reduce(lambda one, two: text_in("advice", "{first} {second}", first=one, second=two), sentences)
