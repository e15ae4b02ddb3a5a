"""Markdown to HTML. Raw HTML stays text, and the library drops links that could run script."""

from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

STORED_MARKER = "<p>{stored}</p>"
"""Where a page's HTML takes the list of what the site stores."""

_OPTIONS = {"html": False}


def _fit_the_page(state: StateCore) -> None:
    for token in state.tokens:
        # The page has its own main heading, and its policy allows no inline style.
        token.tag = "h2" if token.tag == "h1" else token.tag
        token.attrs.pop("style", None)


def _table_open(*_: Any) -> str:
    return '<div class="table-scroll" tabindex="0"><table class="table">'


def _table_close(*_: Any) -> str:
    return "</table></div>"


# Pictures from other hosts would not load, so a picture becomes a link.
_page = MarkdownIt("commonmark", _OPTIONS).enable("table").disable("image")
_page.core.ruler.push("fit_the_page", _fit_the_page)
_page.add_render_rule("table_open", _table_open)
_page.add_render_rule("table_close", _table_close)
_line = MarkdownIt("commonmark", _OPTIONS).disable("image")


# The text is the key, so each language's default of each page has a place of its own.
@lru_cache(maxsize=32)
def page_html(text: str) -> SafeString:
    return SafeString(_page.render(text))


def line_html(text: str) -> SafeString:
    """Links and emphasis, with no paragraph around them."""
    return SafeString(_line.renderInline(text))
