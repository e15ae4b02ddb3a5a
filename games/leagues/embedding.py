"""A league's standings for its club's own page, which anyone who has the key can read."""

import re
import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import NotFoundError
from games.leagues.actions import lock_league
from games.leagues.models import League
from games.web.versions import require_unchanged

_KEY = re.compile("[0-9a-f]{32}")


def embedded_league(key: str) -> League:
    if _KEY.fullmatch(key) and (league := League.objects.filter(embed_key=key).first()):
        return league
    raise NotFoundError(_("This board is no longer shared."))


@transaction.atomic
def set_embedding(league: League, is_on: bool, seen: str | None = None) -> None:
    """Give the league a new key, or none. `seen` is the key that the page showed, or empty.

    Turning it off is never refused, since whoever asks wants no key to work.
    """
    current = lock_league(league).embed_key or ""
    if is_on:
        require_unchanged(seen, current, _("The league's embedding has been changed meanwhile."))
    league.embed_key = secrets.token_hex(16) if is_on else None
    League.objects.filter(pk=league.pk).update(embed_key=league.embed_key)
