import re
from contextlib import suppress
from datetime import date

from django.utils.translation import gettext as _

from games.errors import BadInputError


def parse_date(text: str) -> date:
    # `fromisoformat` alone would also take 20261225 and 2026-W52-5.
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text, re.ASCII):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise BadInputError(_("A date is a day of the calendar, written YYYY-MM-DD."))
