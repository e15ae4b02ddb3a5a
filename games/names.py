"""Which names a player may take, and which count as the same name."""

import unicodedata

import regex

from games.errors import BadInputError

GUEST_PREFIX = "guest-"


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def clean_name(name: str) -> str:
    name = unicodedata.normalize("NFKC", name).strip()
    if not regex.fullmatch(r"[\p{L}\p{N}][\p{L}\p{M}\p{N} _-]{1,19}", name):
        raise BadInputError("A name is 2 to 20 letters, digits, spaces or hyphens.", "bad_name")
    if name_key(name).startswith(GUEST_PREFIX):
        raise BadInputError("That name is reserved.", "bad_name")
    return name
