"""From the bytes that an editor or a spreadsheet saved to plain lines and numbers."""

import math
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from charset_normalizer import from_bytes

from solvers.fields import quoted, whole_number
from solvers.language import gettext as _
from solvers.language import gettext_noop
from solvers.puzzle import BadPuzzleError

MAX_BYTES = 2 * 1024 * 1024

# Puzzles are ASCII, so a file in another code page reads correctly as one of these, except for
# its titles. With more to choose from, the library mistakes dashes and no-break spaces for letters.
_CODE_PAGES = ["cp1252", "cp1250", "shift_jis"]
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", *_CODE_PAGES]
_NOT_TEXT = gettext_noop("The file is not text. Save it as CSV, JSON or plain text.")
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_TYPOGRAPHY = str.maketrans("‐‑‒–—−“”", '------""')
_CODE_FENCE = re.compile(r"(?m)^ *```\w* *$")
_LINE_OR_GAP = re.compile(r"(?:[ \t\f\v,;]*+\n|(?:" "[\t,;]?)++\n)++|.*\n")
_UNKNOWN_PARS = ("", "-", "?", "na", "n/a", "nan", "none", "null")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> str:
        return line_place(self.number)


def line_place(number: int) -> str:
    # Translators: A place in a file, which a colon and a problem follow.
    return _("line %(number)s") % {"number": number}


def decode(content: bytes | str, most_bytes: int = MAX_BYTES) -> str:
    """The file's text, with Unix line ends, no invisible marks and no Markdown fences."""
    require_small(content, most_bytes)
    text = content if isinstance(content, str) else _decode_bytes(content)
    text = text.rstrip("\0").translate(_INVISIBLE).replace("\xa0", " ")
    if "\0" in text:
        raise BadPuzzleError(_(_NOT_TEXT))
    return _CODE_FENCE.sub("", re.sub(r"\r\r\n|\r\n?", "\n", text))


def require_small(content: bytes | str, most_bytes: int = MAX_BYTES) -> None:
    size = len(content.encode(errors="replace") if isinstance(content, str) else content)
    if size > most_bytes:
        message = _("The file is larger than %(size)s MB. Split it into several.")
        raise BadPuzzleError(message % {"size": most_bytes >> 20})


def _decode_bytes(content: bytes) -> str:
    if content.startswith(_DOCUMENT_SIGNATURES):
        raise BadPuzzleError(
            _("The file is a document or an archive. Save it as CSV or plain text.")
        )
    # Puzzles are mostly punctuation, which the default threshold would reject as garbled text.
    matches = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # They come best first. But the library marks down symbols such as a minus sign, and bytes do
    # not form UTF-8's longer sequences by chance, so a match that found those is preferred.
    match = max(matches, key=lambda m: m.encoding == "utf_8" and m.multi_byte_usage, default=None)
    if match is None:
        raise BadPuzzleError(_(_NOT_TEXT))
    return str(match)


def tidy_lines(text: str) -> Iterator[Line]:
    """The lines, with a word processor's dashes, quotes and ellipses put back as typed.

    Of several blank lines in a row, only the first is given.
    """
    plain = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    number = 1
    for match in _LINE_OR_GAP.finditer(f"{plain}\n"):
        yield Line(number, match[0].partition("\n")[0])
        number += match[0].count("\n")


def is_blank(text: str) -> bool:
    """Whether the line is empty or only separators, which is how spreadsheets save a blank row."""
    return not text.strip(' \t\f\v,;"')


def has_word(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{3}|[^\W\x00-\x7f]{2}", text))


def key(name: str) -> str:
    """A column's or a field's name, whatever its case and spacing."""
    return re.sub(r"[\W_]", "", name).casefold()


def stated_par(value: object) -> int | None:
    """The par that a file claims; None where it claims none or says -1, for unknown."""
    if str(value).strip().casefold() in _UNKNOWN_PARS:
        return None
    par = whole_number(value)
    if par is None or par < -1:
        message = _("The stated par must be a number of moves, not %(value)s.")
        raise BadPuzzleError(message % {"value": quoted(value)})
    return None if par == -1 else par
