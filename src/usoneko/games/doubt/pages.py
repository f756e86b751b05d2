"""The pages that Doubt Chess adds to the site."""

from usoneko.core.pages import Page

PAGES = [Page("rules/doubt", "doubt/rules.html")]
