"""The names on a roster: which will do, and which are the same."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.errors import BadInputError
from games.infra.language import isolate
from games.infra.text import clean_title, fold_case
from games.leagues.models import MAX_LISTED_NAME_LENGTH
from games.words.screen import Screen


def clean_listed_name(name: str) -> str:
    return clean_title(name, MAX_LISTED_NAME_LENGTH, _("A pupil's name"), "bad_name")


def is_unfit(name: str, screen: Screen) -> bool:
    """Only its league sees a listed name, so it is held to the rules for titles."""
    return screen.is_offensive(name) or screen.title_poses(name)


def require_fit(name: str, screen: Screen) -> None:
    if is_unfit(name, screen):
        message = _(
            "“%(name)s” has a word that this site does not allow. Write it another way, such as"
            " with an initial, or ask whoever runs the site to allow it."
        )
        raise BadInputError(message % {"name": isolate(name)}, "bad_name")


def listed_key(name: str) -> str:
    """What two spellings of one name share."""
    return fold_case(name).replace("’", "'")


def told_apart(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, each with a number after it if it is taken or came before: Sam Lee (2)."""
    keys, distinct = set(map(listed_key, taken)), []
    for name in names:
        numbered, number = name, 1
        while (key := listed_key(numbered)) in keys:
            suffix = f" ({(number := number + 1)})"
            numbered = name[: MAX_LISTED_NAME_LENGTH - len(suffix)].rstrip() + suffix
        keys.add(key)
        distinct.append(numbered)
    return distinct
