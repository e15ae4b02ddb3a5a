"""What every card is made of: the colours, mark and icons in the site's own static files."""

import re
from base64 import b64encode
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

_RULE = re.compile(r"([^{}]*)\{([^{}]*)\}")
_COLOUR = re.compile(r"--([\w-]+):\s*(#[0-9a-f]+);")


def card(template: str, game: str, **figures: Any) -> str:
    """The SVG of a template that extends `pictures/card.svg`."""
    context = {
        "colour": _colours(game),
        "mark": b64encode(_static("img/logo.svg").encode()).decode(),
        "icons": _static("img/icons.svg"),
        "emblems": [f"pictures/emblems/{game}.svg", "pictures/emblems/any.svg"],
    }
    return render_to_string(template, context | figures)


def _colours(game: str) -> dict[str, str]:
    light, _, _ = _static("css/tokens.css").partition("@media")
    return {name.replace("-", "_"): value for name, value in _COLOUR.findall(light)}


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")
