"""From the bytes that an editor or a spreadsheet saved to plain lines and numbers."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from solvers.fields import quoted, whole_number
from solvers.puzzle import BadPuzzleError

MAX_BYTES = 2 * 1024 * 1024

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_TYPOGRAPHY = str.maketrans("‐‑‒–—−“”", '------""')
_CODE_FENCE = re.compile(r"(?m)^ *```\w* *$")
_UNKNOWN_PARS = ("", "-", "?", "na", "n/a", "nan", "none", "null")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"line {self.number}"


def decode(content: bytes | str) -> str:
    """The file's text, with Unix line ends, no invisible marks and no Markdown fences."""
    size = len(content.encode(errors="replace") if isinstance(content, str) else content)
    if size > MAX_BYTES:
        raise BadPuzzleError("The file is larger than 2 MB. Split it into several.")
    text = content if isinstance(content, str) else _decode_bytes(content)
    text = text.rstrip("\0").translate(_INVISIBLE).replace("\xa0", " ")
    if "\0" in text:
        raise BadPuzzleError("The file is not text. Save it as CSV, JSON or plain text.")
    return _CODE_FENCE.sub("", re.sub(r"\r\r\n|\r\n?", "\n", text))


def _decode_bytes(content: bytes) -> str:
    if content.startswith(_DOCUMENT_SIGNATURES):
        raise BadPuzzleError(
            "The file is a workbook, a document or an archive. Save it as CSV or plain text."
        )
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    # Puzzles are ASCII, so in UTF-16 with no mark every other byte is zero.
    for zeros, encoding in ((content[1::2], "utf-16-le"), (content[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return content.decode(encoding, errors="replace")
    try:
        return content.decode()
    except UnicodeDecodeError:
        # Only titles and comments can depend on which legacy encoding it really is.
        return content.decode("cp1252", errors="replace")


def tidy_lines(text: str) -> Iterator[Line]:
    """Every line, with a word processor's dashes, quotes and ellipses put back as typed."""
    plain = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    for number, line in enumerate(plain.split("\n"), 1):
        yield Line(number, line)


def is_blank(text: str) -> bool:
    """Spreadsheets save an empty row as its separators."""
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
        raise BadPuzzleError(f"The stated par must be a number of moves, not {quoted(value)}.")
    return None if par == -1 else par
