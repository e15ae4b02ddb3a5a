"""Text as someone who is used to disguises reads it: what each character could be."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from games.words.confusables import prototypes

_STAND_INS = {
    **{"0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "6": "g", "7": "t", "8": "b", "9": "g"},
    **{"@": "au", "$": "s", "!": "i", "|": "il", "+": "t", "€": "e", "*": "aeiou"},
    **{"I": "l", "l": "i", "v": "u", "V": "u"},
    # Unicode does not list these as confusable with the letters that they are used for.
    **{"к": "k", "и": "n", "п": "n", "я": "r", "ц": "u", "η": "n", "ε": "e", "μ": "u", "ς": "c"},
}
_SIGNS = regex.escape("".join(each for each in _STAND_INS if not each.isalnum()))
_CHARACTER = regex.compile(rf"[\p{{L}}\p{{N}}{_SIGNS}\U0001F150-\U0001F1FF\U0001F595]\p{{M}}*")
# Arabic's vowel signs and its stretching stroke do not change a word.
_UNREAD = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u0640\u064b-\u0652]")
# A guest's name ends in such a number, which could spell something by chance.
_SERIAL_NUMBER = regex.compile(r"\b[0-9a-f]{12,}\b")
_LONG_RUN = regex.compile(r"(.)\1{4,}")
_LATIN_NAME = regex.compile(r"(?:LATIN|INDICATOR).* (?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?$")
_KINDS = regex.compile(
    r"(?P<han>\p{Han})|(?P<hiragana>\p{Hiragana})|(?P<katakana>[\p{Katakana}ー])"
    r"|(?P<capital>\p{Lu})|(?P<small>\p{Ll})|(?P<uncased>\p{L})|(?P<sign>.)"
)


class Letter(NamedTuple):
    written: str
    """In lower case."""
    plain: str
    """Without its accents."""
    readings: frozenset[str]
    """Both of those, and whatever else it could stand for."""
    kind: str


class Spelling(NamedTuple):
    letters: list[Letter]
    gaps: set[int]
    """The places before which there is a space or punctuation, with both ends."""
    edges: set[int]
    """Where a word may begin or end: at a gap, a capital, a digit or another script."""


def spell(text: str) -> Spelling:
    text = _UNREAD.sub("", unicodedata.normalize("NFKC", text)).replace("ß", "ss")
    letters: list[Letter] = []
    gaps, last_end = {0}, 0
    for found in _CHARACTER.finditer(_LONG_RUN.sub(r"\1\1\1\1", _SERIAL_NUMBER.sub(" ", text))):
        if found.start() > last_end:
            gaps.add(len(letters))
        letters.append(_letter(found[0]))
        last_end = found.end()
    gaps.add(len(letters))
    kinds = [letter.kind for letter in letters]
    changes = {
        at
        for at in range(1, len(kinds))
        if kinds[at - 1] != kinds[at] and kinds[at - 1 : at + 1] != ["capital", "small"]
    }
    return Spelling(letters, gaps, gaps | changes)


def word_key(text: str) -> str:
    """What two spellings share if they differ only in case, spaces and punctuation."""
    return "".join(letter.written for letter in spell(text).letters)


@lru_cache(maxsize=4096)
def _letter(character: str) -> Letter:
    base, written = unicodedata.normalize("NFD", character)[0], character.lower()
    found = _KINDS.match(base)
    kind = str(found and found.lastgroup)
    if kind in ("han", "hiragana", "katakana"):  # A mark on one of these makes another letter.
        return Letter(written, written, frozenset([written]), kind)
    plain = base.lower()
    readings = {written, plain, *_STAND_INS.get(base if base.isascii() else plain, "")}
    if not base.isascii():
        readings |= _latin_looks(base, is_cased=kind != "uncased")
    return Letter(written, plain, frozenset(readings), kind)


def _latin_looks(character: str, is_cased: bool) -> set[str]:
    name = unicodedata.name(character, "")
    looks = set(_LATIN_NAME.findall(name))
    # Unicode also likens Arabic and Hebrew letters to l and o, but nobody reads them so.
    if is_cased or name.startswith("LISU"):
        looks |= {prototypes().get(each, "") for each in (character, character.upper())}
    looks = {look.lower() for look in looks if len(look) == 1 and look.isascii()}
    return looks | {"i"} if "l" in looks else looks
