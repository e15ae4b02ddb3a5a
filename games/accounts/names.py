"""Which names a player may take, and which count as the same name."""

import secrets
import unicodedata
from collections.abc import Iterable
from typing import Protocol, TypeVar

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from games.accounts.lookalikes import read_apart, skeleton
from games.errors import BadInputError
from games.infra.language import isolate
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
_KINDRED_SCRIPTS = {
    "Latin": pgettext_lazy("in “cannot mix … and … letters”", "Latin"),
    "Cyrillic": pgettext_lazy("in “cannot mix … and … letters”", "Cyrillic"),
    "Greek": pgettext_lazy("in “cannot mix … and … letters”", "Greek"),
    "Armenian": pgettext_lazy("in “cannot mix … and … letters”", "Armenian"),
    "Cherokee": pgettext_lazy("in “cannot mix … and … letters”", "Cherokee"),
    "Coptic": pgettext_lazy("in “cannot mix … and … letters”", "Coptic"),
    "Lisu": pgettext_lazy("in “cannot mix … and … letters”", "Lisu"),
}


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
    if emoji is None:
        return None
    return _("A name cannot hold “%(emoji)s”, or any other emoji.") % {"emoji": emoji}


def _length_fault(name: str) -> str | None:
    if MIN_LENGTH <= len(name) <= MAX_CODE_POINTS and len(regex.findall(r"\X", name)) <= MAX_LENGTH:
        return None
    return ngettext(
        "A name is %(least)s to %(count)s character long.",
        "A name is %(least)s to %(count)s characters long.",
        MAX_LENGTH,
    ) % {"least": MIN_LENGTH, "count": MAX_LENGTH}


def _character_fault(name: str) -> str | None:
    name = _SPELLING_JOINER.sub("", name)
    if found := _INVISIBLE.search(name):
        message = _("A name cannot hold an invisible character (%(code)s).")
        return message % {"code": f"U+{ord(found[0]):04X}"}
    if found := _FOREIGN.search(name):
        message = _("A name cannot hold “%(character)s”. Use letters, digits, spaces and - _ . '")
        return message % {"character": isolate(found[0])}
    if _LOOSE_MARK.search(name):
        return _("A name cannot hold loose or piled-up accents.")
    if _SEPARATOR_RUN.match(name) or _SEPARATOR_RUN.match(name.rstrip("_")[-1]):
        return _("A name starts and ends with a letter or a digit.")
    if "  " in name:
        return _("A name cannot hold two spaces in a row.")
    return None


def _disguise_fault(name: str, is_staff: bool) -> str | None:
    scripts = [
        label
        for script, label in _KINDRED_SCRIPTS.items()
        if regex.search(rf"\p{{{script}}}", name)
    ]
    if len(scripts) > 1:
        # Translators: each is an alphabet, such as "Latin". Their messages serve only this one.
        message = _("A name cannot mix %(one)s and %(other)s letters, which look alike.")
        return message % {"one": scripts[0], "other": scripts[1]}
    key = name_key(name)
    if key in map(name_key, _RESERVED_NAMES + (() if is_staff else _STAFF_NAMES)):
        return _("That name is reserved.")
    for prefix in _RESERVED_PREFIXES + (() if is_staff else _STAFF_PREFIXES):
        if key.startswith(f"{name_key(prefix)}-"):
            return _("Names that start like “%(prefix)s” are reserved.") % {
                "prefix": isolate(prefix)
            }
    return None
