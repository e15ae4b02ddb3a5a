"""The code on a sign-in card: twelve characters, which carry 60 bits.

A code is computed from its card's salt, which the database holds, and a printing key, which only
the browser that made the card holds. So that browser can show the sheet again, though no code is
ever stored.
"""

import hashlib
import hmac
import secrets

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.errors import BadInputError
from games.infra.language import isolate
from games.site.codes import ALPHABET, LENGTH
from games.site.codes import as_code as as_code
from games.site.codes import groups_of as groups_of

# A code is random, so a millisecond a guess protects it as a far slower hash does a password.
_ROUNDS = 1000


def new_secret() -> str:
    """A printing key or a salt."""
    return secrets.token_hex(16)


def code_from(key: str, salt: str) -> str:
    mixed = hmac.digest(key.encode(), salt.encode(), "sha256")
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in mixed[:LENGTH])


def digest_of(code: str) -> str:
    """It has no salt of its own, because a card is looked up by it."""
    return hashlib.pbkdf2_hmac("sha256", code.encode(), b"sign-in card", _ROUNDS).hex()


def read_code(typed: str) -> str:
    """The code that was typed, or the one in a card's link. Raises BadInputError if it is none."""
    code = as_code(typed.rpartition("#")[2])
    if stray := next((each for each in code if each not in ALPHABET), None):
        message = _("No code has “%(character)s” in it. Look at the card again.")
        raise BadInputError(message % {"character": isolate(stray)}, "bad_card")
    if len(code) != LENGTH:
        message = ngettext(
            "A code has %(count)s letter or digit, and this has %(typed)s.",
            "A code has %(count)s letters and digits, and this has %(typed)s.",
            LENGTH,
        )
        raise BadInputError(message % {"count": LENGTH, "typed": len(code)}, "bad_card")
    return code
