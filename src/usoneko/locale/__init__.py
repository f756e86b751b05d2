"""Translations: gettext catalogues, one file per area, merged into one set per language."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ja")
CONTEXT_MARK = "\x04"  # gettext's own separator between a context and its message


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """English message to translation. The .po files are read as they are, so nothing needs building."""
    if (packed := Path(__file__).with_name(f"{language}.json")).exists():  # the static site has no Babel
        return dict(json.loads(packed.read_bytes()))
    from babel.messages.pofile import read_po

    merged: dict[str, str] = {}
    for path in sorted((Path(__file__).parent / language).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id and message.string:
                    prefix = f"{message.context}{CONTEXT_MARK}" if message.context else ""
                    merged[f"{prefix}{message.id}"] = str(message.string)
    return merged
