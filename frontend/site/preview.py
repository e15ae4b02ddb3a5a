"""The picture of a link to the site: the stock one, with the host's logo and name put on it."""

import re
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont

from games.site.addresses import DEFAULT_PREVIEW
from games.site.logos import png_of
from games.site.queries import mark_png

_MARK_CORNER, _MARK_SIDE = (70, 84), 88
_MARK_AREA, _NAME_AREA = (60, 74, 170, 182), (170, 74, 620, 182)
_NAME_LEFT, _NAME_MIDDLE, _NAME_WIDTH = 180, 128, 430
_SIZES = range(72, 11, -4)
_LARGEST_ON_TWO_LINES = 44
# The files of the site's typeface, and the characters that each has.
_CUTS = {
    "text": re.compile("[ -~–—‘’“”…·]"),
    "latin-1": re.compile("[\xa1-\xb6\xb8-\xd6\xd8-\xff\u0131\u0152\u0153]"),
    "latin-extended": re.compile("[\u0100-\u017f\u0218-\u021b]"),
}


@lru_cache(maxsize=1)
def preview_png(name: str, logo_digest: str) -> bytes:
    """A name that the typeface cannot write is left out. The link's title shows it anyway."""
    with Image.open(str(finders.find(DEFAULT_PREVIEW))) as stock:
        picture = stock.convert("RGB")
    pen, ground = ImageDraw.Draw(picture), picture.getpixel((0, 0))
    if logo_digest and (png := mark_png()):
        pen.rectangle(_MARK_AREA, ground)
        mark = Image.open(BytesIO(png)).resize((_MARK_SIDE, _MARK_SIDE), Image.Resampling.LANCZOS)
        picture.paste(mark, _MARK_CORNER, mark)
    pen.rectangle(_NAME_AREA, ground)
    if all(map(_cut_with, name)):
        size, lines = _fitted(name)
        for number, line in enumerate(lines):
            baseline = _NAME_MIDDLE + size * (0.35 + 1.1 * (number - (len(lines) - 1) / 2))
            left: float = _NAME_LEFT
            for font, text in _pieces(line, size):
                pen.text((left, baseline), text, "white", font, anchor="ls")
                left += font.getlength(text)
    return png_of(picture)


def _fitted(name: str) -> tuple[int, list[str]]:
    """The largest size at which the name fits, on one line or else broken at a space."""
    breaks = [[name[:at], name[at + 1 :]] for at, each in enumerate(name) if each == " "]
    for size in _SIZES:
        for lines in [[name], *(breaks if size <= _LARGEST_ON_TWO_LINES else [])]:
            if all(_width(line, size) <= _NAME_WIDTH for line in lines):
                return size, lines
    return _SIZES[-1] - 2, [name]


def _width(line: str, size: int) -> float:
    return sum(font.getlength(text) for font, text in _pieces(line, size))


def _pieces(line: str, size: int) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    return [(_font(cut, size), "".join(letters)) for cut, letters in groupby(line, _cut_with)]


def _cut_with(character: str) -> str:
    return next((cut for cut, has in _CUTS.items() if has.match(character)), "")


@cache
def _font(cut: str, size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(str(finders.find(f"fonts/bricolage-{cut}.woff2")), size)
    font.set_variation_by_axes([800])
    return font
