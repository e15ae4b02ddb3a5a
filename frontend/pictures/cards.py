"""What every card is made of. It is all read from the pages' own files, so the two never differ."""

import re
from base64 import b64encode
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import translation

from games.site.queries import mark_png, site_settings

_RULE = re.compile(r"([^{}]*)\{([^{}]*)\}")
_COLOUR = re.compile(r"--([\w-]+):\s*(#[0-9a-f]+);")
_SVG = re.compile(r'<svg [^>]*viewBox="(?P<box>[^"]*)"[^>]*>(?P<shapes>.*)</svg>', re.DOTALL)


def card(template: str, game: str, **figures: Any) -> str:
    """The SVG of a template that extends `pictures/card.svg`. With no game, `game` is empty.

    It is the same for every reader, because a picture is stored under the digest of its SVG.
    """
    with translation.override(settings.LANGUAGE_CODE):
        cover = render_to_string([f"play/games/{name}/cover.html" for name in (game, "any")])
        context = {
            "colour": colours_of(game),
            "mark": _mark(),
            "icons": _static("img/icons.svg"),
            "emblem": (emblem := _SVG.search(cover)) and emblem.groupdict(),
        }
        return render_to_string(template, context | figures)


def colours_of(game: str) -> dict[str, str]:
    """The light theme's tokens as they are inside the game, with `_` for `-` in their names."""
    light, _, _ = _static("css/tokens.css").partition("@media")
    return {
        name.replace("-", "_"): value
        for selector, declarations in _RULE.findall(light)
        if ":root" in selector or f'[data-game="{game}"]' in selector
        for name, value in _COLOUR.findall(declarations)
    }


def _mark() -> str:
    if site_settings().logo_digest and (png := mark_png()):
        return f"data:image/png;base64,{b64encode(png).decode()}"
    return f"data:image/svg+xml;base64,{b64encode(_static('img/logo.svg').encode()).decode()}"


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")
