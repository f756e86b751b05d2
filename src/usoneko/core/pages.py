"""Declaring a page, in `pages/site.py` or in the `PAGES` of a game's `pages` module."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Page(NamedTuple):
    """A page is the same for every visitor, so that it can be rendered when a static site is built."""

    path: str  # from the site's root, with no leading slash; it may end in "{id}"
    template: str
    context: Callable[[], Mapping[str, object]] = dict
    needs_server: bool = False
    # For a path with "{id}": the operation that shows that thing. A server takes the page's status from it,
    # and gives the template its answer as `preview`, whose public facts go into link previews.
    preview: str | None = None
