from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.runs import endings, sharing
from games.accounts.queries.callers import visitor
from games.curation.queries import test_play_origin
from games.review.queries.review import review_json
from games.runs.actions.settling import settled_run


@require_safe
@never_cache
def review(request: HttpRequest, run_id: str) -> HttpResponse:
    """A player's own review, which is also the public replay for everyone else."""
    viewer = visitor(request)
    run = settled_run(run_id, viewer)
    if run.ended_at is None:
        return redirect("play", run_id=run.id)
    context = {
        "run": run,
        "review": review_json(run),
        "is_own": run.player == viewer,
        "occasion": sharing.occasion(run),
        "summary": sharing.summary(run, None) if endings.has_result(run) else _("No result"),
        "draft": test_play_origin(run),
    }
    return render(request, "review/review.html", context)
