"""Everything that a user can get wrong is one of these: a stable code, and a reason in either language."""

from usoneko.core.text import Json, Text


class UsonekoError(ValueError):
    """Bad input. `code` is stable; the wording is not."""

    def __init__(self, code: str, text: Text) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text

    def __str__(self) -> str:
        return str(self.text)

    def to_data(self) -> Json:
        return {"code": self.code, "reason": str(self.text), "text": self.text.to_data()}


class NotationError(UsonekoError):
    """Text that cannot be read: an action, a hand or a record."""


class IllegalAction(UsonekoError):
    """A well-spelled action that the rules forbid here."""


class OptionError(UsonekoError):
    """An unknown game, or a bad option, level, seat or house rule."""


class RecordError(NotationError):
    """A record that cannot be opened. The message names the line."""
