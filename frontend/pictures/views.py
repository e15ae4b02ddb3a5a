from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.pictures.run_card import run_card
from frontend.pictures.serving import picture_response
from frontend.runs.endings import has_result
from games.accounts.queries.callers import visitor
from games.errors import NotFoundError
from games.runs.actions.settling import settled_listed_run


@require_safe
def run_picture(request: HttpRequest, run_id: str) -> HttpResponse:
    run = settled_listed_run(run_id, visitor(request))
    if not (run.ended_at and has_result(run)):
        raise NotFoundError(_("This run has no result to show."))
    return picture_response(request, run.player, run_card(run))
