"""Which names a player may take, and which count as the same name."""

import secrets
import unicodedata

import regex
from django.core.exceptions import ValidationError

from games.accounts.lookalikes import skeleton
from games.errors import BadInputError

MIN_LENGTH, MAX_LENGTH = 2, 20
# What reads as one character can take several code points, as in Hindi or Thai.
MAX_CODE_POINTS = 80

DEMO_PREFIX = "demo-"
GUEST_PREFIX = "guest-"
RENAMED_PREFIX = "renamed-"
_RESERVED_PREFIXES = (GUEST_PREFIX, RENAMED_PREFIX, DEMO_PREFIX, "fewest-")
_RESERVED_NAMES = (
    *("admin", "administrator", "moderator", "mod", "staff", "support", "official", "system"),
    *("root", "fewest", "guest", "a guest", "anonymous", "deleted", "me", "you"),
)

# None of these means anything in a URL's path, and a name never starts with one.
_SEPARATORS = r" _.'’・·׳་\-"
_SEPARATOR_RUN = regex.compile(f"[{_SEPARATORS}]+")
_FOREIGN = regex.compile(rf"[^\p{{L}}\p{{Mn}}\p{{Mc}}\p{{Nd}}〇{_SEPARATORS}]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}]")
# Persian and the scripts of India need an invisible joiner to spell ordinary names.
_SPELLING_JOINER = regex.compile(r"(?<=\p{Arabic}|\p{ccc=Virama})[\u200c\u200d](?=\p{L})")
_LOOSE_MARK = regex.compile(r"(?<![\p{L}\p{M}])\p{M}|\p{M}{5}|(\p{Mn})\1")
_KINDRED_SCRIPTS = ("Latin", "Cyrillic", "Greek", "Armenian", "Cherokee", "Coptic", "Lisu")


def new_guest_name() -> str:
    return GUEST_PREFIX + secrets.token_hex(7)


def name_key(name: str) -> str:
    """What two names share if one could pass for the other. Any text has a key."""
    visible = _INVISIBLE.sub("", name)
    # Separators are folded before and after the skeleton, because some look like letters and some
    # letters look like them.
    return _SEPARATOR_RUN.sub("-", skeleton(_SEPARATOR_RUN.sub("-", visible).strip("-")))


def clean_name(name: str) -> str:
    """The name as it is stored. Raises BadInputError with the reason, if nobody may have it."""
    name = unicodedata.normalize("NFKC", name).strip()
    if fault := _length_fault(name) or _character_fault(name) or _disguise_fault(name):
        raise BadInputError(fault, "bad_name")
    return name


def validate_spelling(name: str) -> None:
    """Check length and characters alone, so that `createsuperuser` can use a reserved name."""
    if fault := _length_fault(name) or _character_fault(name):
        raise ValidationError(fault)


def _length_fault(name: str) -> str | None:
    if MIN_LENGTH <= len(name) <= MAX_CODE_POINTS and len(regex.findall(r"\X", name)) <= MAX_LENGTH:
        return None
    return f"A name is {MIN_LENGTH} to {MAX_LENGTH} characters long."


def _character_fault(name: str) -> str | None:
    name = _SPELLING_JOINER.sub("", name)
    if found := _INVISIBLE.search(name):
        return f"A name cannot hold an invisible character (U+{ord(found[0]):04X})."
    if found := _FOREIGN.search(name):
        return f"A name cannot hold “{found[0]}”. Use letters, digits, spaces and - _ . '"
    if _LOOSE_MARK.search(name):
        return "A name cannot hold loose or piled-up accents."
    if _SEPARATOR_RUN.match(name) or _SEPARATOR_RUN.match(name.rstrip("_")[-1]):
        return "A name starts and ends with a letter or a digit."
    if "  " in name:
        return "A name cannot hold two spaces in a row."
    return None


def _disguise_fault(name: str) -> str | None:
    scripts = [script for script in _KINDRED_SCRIPTS if regex.search(rf"\p{{{script}}}", name)]
    if len(scripts) > 1:
        return f"A name cannot mix {scripts[0]} and {scripts[1]} letters, which look alike."
    key = name_key(name)
    if key in map(name_key, _RESERVED_NAMES):
        return "That name is reserved."
    for prefix in _RESERVED_PREFIXES:
        if key.startswith(f"{name_key(prefix)}-"):
            return f"Names that start like “{prefix}” are reserved."
    return None
