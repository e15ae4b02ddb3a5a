"""Parts of a page that are rendered once in each process, and then repeated.

    {% kept section name=site_settings.name %} … {% endkept %}
    {% kept_each page.rows as row with game %} … {% endkept_each %}

Such a part sees only the values that its tag names, and is kept for each language and each choice
of them. So it cannot be out of date, or show one reader what is another's. It must not read the
time or the database. A form in it still gets its page's own CSRF token.
"""

import secrets
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django.db.models import Model
from django.template import Context, Library, Node, Template, TemplateSyntaxError
from django.template.base import FilterExpression, Parser, Token
from django.utils.translation import get_language

register = Library()

PARTS_KEPT = 5000
_CSRF_GAP = secrets.token_hex(16)


class KeptNode(Node):
    child_nodelists = ()

    def __init__(self, parser: Parser, tag: str, named: list[str]) -> None:
        pairs = [each.split("=", 1) for each in named]
        self._names = [pair[0] for pair in pairs]
        self._values = [parser.compile_filter(pair[-1]) for pair in pairs]
        self._part = Template("", parser.origin)
        self._part.nodelist = parser.parse([f"end{tag}"])
        parser.delete_first_token()

    def render(self, context: Context) -> str:
        values = [value.resolve(context) for value in self._values]
        html = self.render_with(context, get_language() or "", values)
        if _CSRF_GAP in html:
            return html.replace(_CSRF_GAP, str(context.get("csrf_token", "")))
        return html

    def render_with(self, context: Context, language: str, values: list[Any]) -> str:
        return kept_parts(self, language, *values)

    def render_anew(self, values: tuple[Hashable, ...]) -> str:
        if any(isinstance(value, Model) for value in values):
            raise TypeError("A model equals its older self, so name the fields that a part shows.")
        named = dict(zip(self._names, values, strict=True))
        return self._part.render(Context({**named, "csrf_token": _CSRF_GAP}))


class KeptEachNode(KeptNode):
    def __init__(
        self, parser: Parser, items: FilterExpression, name: str, named: list[str]
    ) -> None:
        super().__init__(parser, "kept_each", named)
        self._items = items
        self._names.insert(0, name)

    def render_with(self, context: Context, language: str, values: list[Any]) -> str:
        items = self._items.resolve(context)
        return "".join([kept_parts(self, language, item, *values) for item in items])


@lru_cache(maxsize=PARTS_KEPT, typed=True)
def kept_parts(node: KeptNode, language: str, *values: Hashable) -> str:
    return node.render_anew(values)


@register.tag
def kept(parser: Parser, token: Token) -> Node:
    tag, *named = token.split_contents()
    return KeptNode(parser, tag, named)


@register.tag
def kept_each(parser: Parser, token: Token) -> Node:
    match token.split_contents():
        case [_, items, "as", name]:
            return KeptEachNode(parser, parser.compile_filter(items), name, [])
        case [_, items, "as", name, "with", *named]:
            return KeptEachNode(parser, parser.compile_filter(items), name, named)
    raise TemplateSyntaxError("Write {% kept_each items as item with name=value %}.")
