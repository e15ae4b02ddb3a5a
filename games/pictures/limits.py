from django.utils.translation import gettext_noop

from games.web.limits import Limit

NEW_PICTURES = Limit(
    "new pictures",
    most=300,
    seconds=600,
    refusal=gettext_noop("Too many new pictures from your address."),
)
