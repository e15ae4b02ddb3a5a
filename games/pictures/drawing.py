"""SVG to PNG. This needs no Django, so that the helper process can run it."""

from pathlib import Path

import resvg_py

WIDTH, HEIGHT = 1200, 630
FONT = Path(__file__).parent / "static" / "pictures" / "figures.ttf"
"""Digits and their signs, cut from Bricolage Grotesque at opsz=72 wght=800. It has no letters."""


def to_png(svg: str) -> bytes:
    return resvg_py.svg_to_bytes(
        svg_string=svg, skip_system_fonts=True, font_files=[str(FONT)], font_family="Fewest Figures"
    )
