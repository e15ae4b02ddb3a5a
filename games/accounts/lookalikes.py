"""Folding text so that what looks alike, or differs only in case, comes out equal.

The data is Unicode's list of confusable characters (UTS #39).
"""

import unicodedata
from functools import cache, lru_cache

from confusable_homoglyphs.utils import load

# The data wraps right-to-left characters in this mark.
_LEFT_TO_RIGHT_MARK = "\u200e"


def skeleton(text: str) -> str:
    """Text to compare, never to show: "Alice", "AIice" and "ALICE" all give "allce"."""
    return "".join(map(_fold, _lower(text)))


def _lower(text: str) -> str:
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())


@lru_cache(maxsize=4096)
def _fold(character: str, seen: str = "") -> str:
    """Follow look-alikes to their end: Cyrillic м, by its capital, to m, and m to rn."""
    prototypes = _prototypes()
    # Both cases of a letter must fold alike. The capital decides, as it more often looks Latin.
    capital = prototypes.get(character.upper(), "")
    look = capital if capital.isascii() and capital else prototypes.get(character)
    if look is None or character in seen:
        return character
    return "".join(_fold(part, seen + character) for part in _lower(look))


@cache
def _prototypes() -> dict[str, str]:
    """What each confusable character passes for.

    The library lists every pair both ways round, so a prototype is known by having many partners.
    """
    partners = {
        _bare(text): [_bare(partner["c"]) for partner in listed]
        for text, listed in load("confusables.json").items()
    }

    def standing(text: str) -> tuple[int, int, int]:
        return len(partners[text]), len(text), -ord(text[0])

    return {
        text: listed[0]
        for text, listed in partners.items()
        if len(text) == 1 and standing(listed[0]) > standing(text)
    }


def _bare(text: str) -> str:
    return text.replace(_LEFT_TO_RIGHT_MARK, "")
