from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend.leaderboards.views.leaderboards import standings_context
from frontend.series.access import sign_in_if_unseen
from frontend.series.forms import SeriesForm
from games.accounts.queries.callers import visitor
from games.errors import BadInputError, ConflictError, NotFoundError
from games.infra.language import isolate
from games.leagues.queries import is_owner, owned_league
from games.series import actions
from games.series.queries import events_of, owned_series, version_of, visible_series
from games.web.versions import seen_version


@never_cache
@require_safe
@sign_in_if_unseen
def standings(request: HttpRequest, series_id: str) -> HttpResponse:
    series = visible_series(series_id, visitor(request))
    board = actions.settled_standings(series)
    context = standings_context(request, board, request.path)
    context |= {
        "series": series,
        "league": series.league,
        "is_owner": series.league is not None and is_owner(series.league, visitor(request)),
        "lines": board.lines(context["page"].rows),
        "drops_some": series.counted is not None and series.counted < len(board.events),
        "is_over": bool(board.events) and all(event.closed for event in board.events),
    }
    return render(request, "series/standings.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sign_in_if_unseen
def new(request: HttpRequest, league_id: str) -> HttpResponse:
    owner = visitor(request)
    league = owned_league(league_id, owner)
    form = SeriesForm(league, request.POST if request.method == "POST" else None)
    if owner and form.is_valid():
        try:
            return redirect("series", actions.create_series(owner, league, **form.cleaned_data).pk)
        except (BadInputError, ConflictError) as error:
            form.refuse(error)
    return render(request, "series/form.html", {"league": league, "form": form})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sign_in_if_unseen
def edit(request: HttpRequest, series_id: str) -> HttpResponse:
    series = owned_series(series_id, visitor(request))
    assert series.league is not None
    event_ids = [event.pk for event in events_of(series)]
    stored = {"title": series.title, "events": event_ids, "counted": series.counted}
    typed = request.POST if request.method == "POST" else None
    form, version = SeriesForm(series.league, typed, initial=stored), seen_version(request)
    if form.is_valid():
        try:
            actions.change_series(series, **form.cleaned_data, seen=version)
            return redirect("series", series.pk)
        except BadInputError as error:
            form.refuse(error)
        except ConflictError as error:
            advice = _("Save again to replace that change with yours.")
            form.add_error(None, f"{error.message} {advice}")
            version = None
    context = {"league": series.league, "series": series, "form": form}
    return render(request, "series/form.html", context | {"version": version or version_of(series)})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sign_in_if_unseen
def delete(request: HttpRequest, series_id: str) -> HttpResponse:
    """A GET asks whether the owner is sure."""
    if request.method != "POST":
        series = owned_series(series_id, visitor(request))
        context = {"series": series, "version": version_of(series)}
        return render(request, "series/delete.html", context)
    try:
        series = owned_series(series_id, visitor(request))
        actions.delete_series(series, seen_version(request))
    except NotFoundError:
        if visitor(request) is None:
            raise
        messages.info(request, _("That series is deleted, or you are no longer in its league."))
        return redirect("leagues")
    messages.success(request, _("%(title)s is deleted.") % {"title": isolate(series.title)})
    return redirect("league-events", series.league_id)
