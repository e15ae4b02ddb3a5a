"""Typed text in one form, whichever keyboard or browser it came from."""

import re
import unicodedata


def normal_text(typed: str) -> str:
    """Composed and trimmed, with each line break as one character, as a text box counts it."""
    return re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", typed)).strip()


def normal_line(typed: str) -> str:
    """Normal text on one line, with one space between its words."""
    return " ".join(normal_text(typed).split())
