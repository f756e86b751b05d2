"""The pages that Doubt Chess adds to the site."""

from functools import partial

from usoneko.core.pages import Page

PAGES = [
    Page("rules/doubt", "doubt/rules.html"),
    Page("puzzles", "study/puzzles.html", partial(dict, game="doubt", daily=False)),
    Page("daily/doubt", "study/puzzles.html", partial(dict, game="doubt", daily=True)),
]
