"""Folding text so that what looks alike, or differs only in case, comes out equal.

The data is Unicode's list of confusable characters (UTS #39).
"""

import unicodedata
from functools import lru_cache

from games.infra.text import fold_case
from games.words.confusables import prototypes


def skeleton(text: str) -> str:
    """Text to compare, never to show: "Alice", "AIice" and "ALICE" all give "allce"."""
    return "".join(map(_fold, _lower(fold_case(text))))


def read_apart(one: str, other: str) -> bool:
    """Whether a reader can tell apart two texts that have one skeleton.

    A skeleton joins two letters if the capital of one looks like the other: i and l by way of I,
    or Cyrillic в and ь. So Ella and Elia have one skeleton, but only EIla passes for Ella.
    """
    if _passes_for(one, other) or _passes_for(other, one):
        return False
    # Among mixed capitals and small letters, a reader has only a letter's shape to go by.
    goes_by_shape = not (_is_plainly_cased(one) and _is_plainly_cased(other))
    return any(
        _are_two_letters(here, there) and not (goes_by_shape and _shape(here) == _shape(there))
        for here, there in zip(_letters(one), _letters(other), strict=False)
    )


def _passes_for(text: str, original: str) -> bool:
    return _shape(text) in map(_shape, (original, original.title(), original.upper()))


def _is_plainly_cased(text: str) -> bool:
    return text.islower() or text.isupper() or text.istitle()


def _are_two_letters(one: str, other: str) -> bool:
    """Whether they are letters of one alphabet that look different when small."""
    alphabets = {unicodedata.name(letter, "").partition(" ")[0] for letter in (one, other)}
    are_simple = all(
        each.lower() != each.upper() and len(skeleton(each)) == 1 for each in (one, other)
    )
    return len(alphabets) == 1 and are_simple and _shape(one.lower()) != _shape(other.lower())


def _letters(text: str) -> list[str]:
    """For each letter and digit of the skeleton, the character that it came from."""
    characters = unicodedata.normalize("NFKD", text)
    return [each for each in characters for part in skeleton(each) if part.isalnum()]


def _shape(text: str) -> str:
    """What the text looks like as it is written, with its case kept."""
    return "".join(prototypes().get(each, each) for each in unicodedata.normalize("NFKD", text))


def _lower(text: str) -> str:
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())


@lru_cache(maxsize=4096)
def _fold(character: str, seen: str = "") -> str:
    """Follow look-alikes to their end: Cyrillic м, by its capital, to m, and m to rn."""
    # Both cases of a letter must fold alike. The capital decides, as it more often looks Latin.
    capital = prototypes().get(character.upper(), "")
    look = capital if capital.isascii() and capital else prototypes().get(character)
    if look is None or character in seen:
        return character
    return "".join(_fold(part, seen + character) for part in _lower(look))
