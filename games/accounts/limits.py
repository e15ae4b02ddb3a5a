from django.utils.translation import gettext_noop

from games.web.limits import Limit

NEW_PLAYERS = Limit(
    "new players",
    most=1000,
    seconds=600,
    refusal=gettext_noop("Too many new players from your address."),
)
SIGN_INS = Limit(
    "sign-in attempts",
    most=1000,
    seconds=600,
    refusal=gettext_noop("Too many sign-in attempts from your address."),
)
# Each one rewrites all of a player's leaderboard rows.
PRIVACY_CHANGES = Limit(
    "changes of privacy",
    most=20,
    seconds=3600,
    refusal=gettext_noop("Too many changes of privacy."),
)
