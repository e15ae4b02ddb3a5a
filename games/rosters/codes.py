"""The code on a sign-in card: twelve characters, which carry 60 bits.

A code is computed from its card's salt, which the database holds, and a printing key, which only
the browser that made the card holds. So that browser can show the sheet again, though no code is
ever stored.
"""

import hashlib
import hmac
import secrets
import unicodedata

import regex

from games.errors import BadInputError

LENGTH = 12
_GROUP = 4
# Crockford's base 32, which reads a letter that looks like a digit as that digit.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_BETWEEN = regex.compile(r"[\s\p{P}\p{S}\p{Cf}]")
# A code is random, so a millisecond a guess protects it as a far slower hash does a password.
_ROUNDS = 1000


def new_secret() -> str:
    """A printing key or a salt."""
    return secrets.token_hex(16)


def code_from(key: str, salt: str) -> str:
    mixed = hmac.digest(key.encode(), salt.encode(), "sha256")
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in mixed[:LENGTH])


def digest_of(code: str) -> str:
    """It has no salt of its own, because a card is looked up by it."""
    return hashlib.pbkdf2_hmac("sha256", code.encode(), b"sign-in card", _ROUNDS).hex()


def groups_of(code: str) -> list[str]:
    return [code[start : start + _GROUP] for start in range(0, LENGTH, _GROUP)]


def as_code(typed: str) -> str:
    """What was typed, in any case and with any separators, in the form that a code has."""
    return _BETWEEN.sub("", unicodedata.normalize("NFKC", typed)).upper().translate(_LOOKALIKES)


def read_code(typed: str) -> str:
    """The code that was typed, or the one in a card's link. Raises BadInputError if it is none."""
    code = as_code(typed.rpartition("#")[2])
    if stray := next((each for each in code if each not in _ALPHABET), None):
        raise BadInputError(f"No code has “{stray}” in it. Look at the card again.", "bad_card")
    if len(code) != LENGTH:
        raise BadInputError(
            f"A code has {LENGTH} letters and digits, and this has {len(code)}.", "bad_card"
        )
    return code
