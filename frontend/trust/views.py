from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.queries.callers import visitor
from games.errors import ConflictError, NotFoundError
from games.runs.actions.settling import settled_run
from games.runs.limits import NEW_RUNS
from games.trust.actions.checks import start_check


@require_POST
def check(request: HttpRequest, run_id: str) -> HttpResponse:
    held = settled_run(run_id, visitor(request))
    if held.player != visitor(request):
        raise NotFoundError(_("Only its own player can confirm a run."))
    NEW_RUNS.spend(request)
    try:
        run, _is_new = start_check(held.player, held)
    except ConflictError:  # The page was old, and the result says how things stand now.
        return redirect("result", run_id=held.id)
    return redirect("play", run_id=run.id)
