"""Refusing a name or a title for what it says. A refusal never tells which word it was."""

from functools import lru_cache

from django.utils.translation import gettext_lazy as _

from games.errors import BadInputError
from games.infra.signals import ask
from games.words.models import ListedWord
from games.words.screen import Screen
from games.words.signals import site_name_wanted

_OFFENSIVE = _(
    "That reads as a slur or an obscenity, or has a word that this site does not allow."
    " Choose another. If it is a real name, whoever runs the site can allow it."
)
_POSING = _("That could be taken for the site’s own staff, so it is reserved. Choose another.")


def current_screen() -> Screen:
    """It costs a query, so keep it for a batch of texts."""
    site_name = next(iter(ask(site_name_wanted)), "")
    return _screen(site_name, tuple(ListedWord.objects.values_list("text", "treatment")))


def require_fit_name(name: str, *, is_staff: bool = False) -> None:
    screen = current_screen()
    if screen.is_offensive(name):
        raise BadInputError(_OFFENSIVE, "bad_name")
    if not is_staff and screen.name_poses(name):
        raise BadInputError(_POSING, "bad_name")


def require_fit_title(title: str, code: str, *, is_staff: bool = False) -> None:
    screen = current_screen()
    if screen.is_offensive(title):
        raise BadInputError(_OFFENSIVE, code)
    if not is_staff and screen.title_poses(title):
        raise BadInputError(_POSING, code)


_screen = lru_cache(maxsize=1)(Screen)
