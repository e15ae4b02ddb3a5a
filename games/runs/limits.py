from django.utils.translation import gettext_noop

from games.web.limits import Limit

NEW_RUNS = Limit(
    "new runs", most=3000, seconds=600, refusal=gettext_noop("Too many new runs from your address.")
)
