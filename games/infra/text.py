"""Typed text in one form, whichever keyboard or browser it came from."""

import re
import unicodedata

import regex
from django.utils.translation import gettext as _

from games.errors import BadInputError

# Turkish pairs i with İ and ı with I, and Lithuanian keeps the dot of an accented i or j.
_DOT_ABOVE = regex.compile(r"(?<=\p{Soft_Dotted}\p{ccc=Attached_Below}?)\N{COMBINING DOT ABOVE}")
# Greek capitals drop their accents, and some gain a diaeresis in their place.
_GREEK_ACCENTS = regex.compile(r"(?<=\p{Greek})\p{Mn}+")

# Control characters, and those that would turn the text around a name backwards.
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")
_VISIBLE = regex.compile(r"[[\p{L}\p{N}\p{P}\p{S}]--\p{Default_Ignorable_Code_Point}]", regex.V1)


def composed(typed: str) -> str:
    """With each accent joined to its letter (NFC), and nothing else changed."""
    return unicodedata.normalize("NFC", typed)


def normal_text(typed: str) -> str:
    """Composed and trimmed, with each line break as one character, as a text box counts it."""
    return re.sub(r"\r\n?", "\n", composed(typed)).strip()


def normal_line(typed: str) -> str:
    """Normal text on one line, with one space between its words."""
    return " ".join(normal_text(typed).split())


def fold_case(text: str) -> str:
    """Text to compare, never to show: the same for a word's small letters and its capitals.

    That holds in every script by its own habits, which `str.casefold` alone does not know.
    """
    small = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    small = _DOT_ABOVE.sub("", small.replace("\N{LATIN SMALL LETTER DOTLESS I}", "i"))
    # The two standards of Armenian each have their own capitals for the letter և.
    return composed(_GREEK_ACCENTS.sub("", small).replace("եւ", "եվ"))


def clean_title(text: str, longest: int, what: str, code: str) -> str:
    """A line that a user gave as a heading. Raises BadInputError, which calls it `what`."""
    text = normal_line(text)
    if _UNPRINTABLE.search(text):
        # Translators: what is the name of a field, such as "A league's name".
        raise BadInputError(_("%(what)s cannot hold control characters.") % {"what": what}, code)
    if not _VISIBLE.search(text) or len(text) > longest:
        # Translators: what is the name of a field, such as "A league's name".
        message = _("%(what)s is 1 to %(longest)s characters.")
        raise BadInputError(message % {"what": what, "longest": longest}, code)
    return text
