from typing import Any

from django.utils.translation import gettext as _
from rest_framework.request import Request

from games.accounts.queries.callers import caller
from games.errors import BadInputError
from games.runs.api.runs import named_run, starts
from games.runs.models import Mode, Run
from games.trust.actions.checks import start_check


@starts(Mode.CHECK)
def _check(request: Request, wanted: dict[str, Any]) -> tuple[Run, bool]:
    if not wanted.get("for_run"):
        raise BadInputError("for_run: " + _("A check needs the held run that it is for."))
    return start_check(caller(request), named_run(request, wanted, "for_run"))
