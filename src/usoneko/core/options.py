"""Checks that every game's options share."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

from usoneko.core.errors import OptionError
from usoneko.core.text import Text, excerpt

T = TypeVar("T")


def refuse_unknown(options: Mapping[str, Any], known: Collection[str]) -> None:
    for name in options:
        if name not in known:
            text = Text(
                "there is no option “{name}”; the options are {known}", name=excerpt(name), known=[*known]
            )
            raise OptionError("unknown_option", text)


def plain(value: Any) -> Any:
    """A NumPy scalar as Python's own, because researchers' seats and options often come out of arrays."""
    return value.item() if getattr(value, "shape", None) == () else value


def one_of(name: str, value: object, allowed: Sequence[T]) -> T:
    """The value, if allowed. Types count: True is not 1."""
    value = plain(value)
    for choice in allowed:
        if type(value) is type(choice) and value == choice:
            return choice
    choices = [str(choice).lower() for choice in allowed]
    if isinstance(value, str) and not isinstance(allowed[-1], str) and value.lower() in choices:
        text = Text("{name} takes no text: write {value} without quotation marks", name=name, value=value)
    else:
        text = Text(
            "{name} must be one of {choices}, not “{value}”", name=name, choices=choices, value=excerpt(value)
        )
    raise OptionError("bad_option", text)


def check_seat(seat: int, seats: int) -> int:
    """The seat as a plain int, which is safe to put in events and JSON."""
    if type(seat) is int and 0 <= seat < seats:
        return seat
    seat = plain(seat)
    if type(seat) is not int or not 0 <= seat < seats:
        text = Text("there is no seat {seat}: seats are 0 to {last}", seat=excerpt(seat), last=seats - 1)
        raise OptionError("bad_seat", text)
    return seat
