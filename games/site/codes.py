"""Codes that people read out and type, as on an invitation or a sign-in card."""

import secrets
import unicodedata

import regex

LENGTH = 12
_GROUP = 4
# Crockford's base 32, which reads a letter that looks like a digit as that digit.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_BETWEEN = regex.compile(r"[\s\p{P}\p{S}\p{Cf}]")
_IN_LINK = regex.compile(r"(?:/join/|invitation=)([^/?&#\s]+)", regex.IGNORECASE)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def groups_of(code: str) -> list[str]:
    return [code[start : start + _GROUP] for start in range(0, LENGTH, _GROUP)]


def as_code(typed: str) -> str:
    """What was typed, in any case and with any separators, in the form that a code has."""
    return _BETWEEN.sub("", unicodedata.normalize("NFKC", typed)).upper().translate(_LOOKALIKES)


def invitation_code(typed: str) -> str:
    """The code that was typed, or the one in a pasted link. Empty if it cannot be one."""
    link = _IN_LINK.search(typed)
    code = as_code(link[1] if link else typed)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else ""
