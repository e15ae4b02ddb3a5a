"""Which names a player may take, and which count as the same name."""

import secrets
import unicodedata
from collections.abc import Iterable
from typing import Protocol, TypeVar

import regex
from django.core.exceptions import ValidationError

from games.accounts.lookalikes import read_apart, skeleton
from games.errors import BadInputError
from games.infra.text import fold_case, normal_line

MIN_LENGTH, MAX_LENGTH = 2, 20
# What reads as one character can take several code points, as in Hindi or Thai.
MAX_CODE_POINTS = 80

DEMO_PREFIX = "demo-"
GUEST_PREFIX = "guest-"
RENAMED_PREFIX = "renamed-"
_RESERVED_PREFIXES = (GUEST_PREFIX, RENAMED_PREFIX, DEMO_PREFIX)
_RESERVED_NAMES = ("guest", "a guest", "anonymous", "deleted", "me", "you")
_STAFF_PREFIXES = ("fewest-",)
_STAFF_NAMES = (
    *("admin", "administrator", "moderator", "mod", "staff", "support", "official", "system"),
    *("root", "fewest"),
)

# None of these means anything in a URL's path, and a name never starts with one.
_SEPARATORS = r" _.'’・·׳་\-"
_SEPARATOR_RUN = regex.compile(f"[{_SEPARATORS}]+")
_FOREIGN = regex.compile(rf"[^\p{{L}}\p{{Mn}}\p{{Mc}}\p{{Nd}}〇{_SEPARATORS}]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}]")
# Persian and the scripts of India need an invisible joiner to spell ordinary names.
_SPELLING_JOINER = regex.compile(r"(?<=\p{Arabic}|\p{ccc=Virama})[\u200c\u200d](?=\p{L})")
_LOOSE_MARK = regex.compile(r"(?<![\p{L}\p{M}])\p{M}|\p{M}{5}|(\p{Mn})\1")
_EMOJI = regex.compile(r"\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u20e3]")
_KINDRED_SCRIPTS = ("Latin", "Cyrillic", "Greek", "Armenian", "Cherokee", "Coptic", "Lisu")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def new_guest_name() -> str:
    return GUEST_PREFIX + secrets.token_hex(7)


def name_key(name: str) -> str:
    """What two names share if they may be the same, which `same_name` decides. Any text has one."""
    visible = _INVISIBLE.sub("", name)
    # Separators are folded before and after the skeleton, because some look like letters and some
    # letters look like them.
    return _SEPARATOR_RUN.sub("-", skeleton(_SEPARATOR_RUN.sub("-", visible).strip("-")))


def folded_name(name: str) -> str:
    """What two names share if they differ only in case."""
    return fold_case(normal_line(_INVISIBLE.sub("", name)))


def same_name(one: str, other: str) -> bool:
    """Whether they differ only in case or separators, or one could pass for the other."""
    if name_key(one) != name_key(other):
        return False
    one, other = (
        _SEPARATOR_RUN.sub(" ", _INVISIBLE.sub("", each)).strip() for each in (one, other)
    )
    return fold_case(one) == fold_case(other) or not read_apart(one, other)


def rows_named(name: str, rows: Iterable[N]) -> list[N]:
    """The rows that have the same name: first as it is written, then in another case."""
    name = unicodedata.normalize("NFKC", name)

    def distance(row: N) -> list[bool]:
        return [form(row.name) != form(name) for form in (str, str.casefold, folded_name)]

    return sorted((row for row in rows if same_name(row.name, name)), key=distance)


def clean_name(name: str, *, is_staff: bool = False) -> str:
    """The name as it is stored. Raises BadInputError with the reason, if its form is wrong.

    What it says is for `games.words` to judge.
    """
    emoji = _emoji_fault(name)  # Before normalising, which takes some emoji apart.
    name = unicodedata.normalize("NFKC", name).strip()
    fault = emoji or _length_fault(name) or _character_fault(name)
    if fault := fault or _disguise_fault(name, is_staff):
        raise BadInputError(fault, "bad_name")
    return name


def validate_spelling(name: str) -> None:
    """Check length and characters alone, so that `createsuperuser` can use a reserved name."""
    if fault := _emoji_fault(name) or _length_fault(name) or _character_fault(name):
        raise ValidationError(fault)


def _emoji_fault(name: str) -> str | None:
    """An emoji is named whole, as many are joined from several characters, some invisible."""
    emoji = next(filter(_EMOJI.search, regex.findall(r"\X", name)), None)
    return f"A name cannot hold “{emoji}”, or any other emoji." if emoji else None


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


def _disguise_fault(name: str, is_staff: bool) -> str | None:
    scripts = [script for script in _KINDRED_SCRIPTS if regex.search(rf"\p{{{script}}}", name)]
    if len(scripts) > 1:
        return f"A name cannot mix {scripts[0]} and {scripts[1]} letters, which look alike."
    key = name_key(name)
    if key in map(name_key, _RESERVED_NAMES + (() if is_staff else _STAFF_NAMES)):
        return "That name is reserved."
    for prefix in _RESERVED_PREFIXES + (() if is_staff else _STAFF_PREFIXES):
        if key.startswith(f"{name_key(prefix)}-"):
            return f"Names that start like “{prefix}” are reserved."
    return None
