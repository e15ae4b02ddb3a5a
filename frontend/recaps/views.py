from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.leaderboards.views.profiles import profiled_player
from frontend.medals.shelves import shelf
from frontend.pictures.serving import picture_response
from frontend.recaps.context import recap_context
from frontend.recaps.picture import recap_card
from games.accounts.names import same_name
from games.accounts.queries.callers import visitor
from games.divisions.actions.turning import turn_every_game
from games.errors import NotFoundError
from games.leaderboards.periods import Period, Span, parse_period
from games.recaps.actions import close_recap
from games.recaps.queries import recap_of

_NO_RECAP = gettext_noop("That week has no recap. It needs a ranked daily, and must be over.")


@require_safe
@never_cache
def recap(request: HttpRequest, name: str, week: str) -> HttpResponse:
    """A player's week, for anyone who has the link."""
    player, period = profiled_player(name, visitor(request)), _week_named(week)
    if not same_name(name, player.name):
        return redirect("recap", name=player.name, week=period.slug)
    turn_every_game()
    context = recap_context(player, period)
    if not context["recaps"]:
        raise NotFoundError(_(_NO_RECAP))
    context |= {
        "player": player,
        "is_own": player == visitor(request),
        "parts": [(each, shelf(each.medals)) for each in context["recaps"]],
        "url": request.build_absolute_uri(request.path),
    }
    context["share_text"] = render_to_string("recaps/share.txt", context).strip()
    return render(request, "recaps/recap.html", context)


@require_safe
def picture(request: HttpRequest, name: str, week: str) -> HttpResponse:
    player, period = profiled_player(name, visitor(request)), _week_named(week)
    recaps = recap_of(player, period)
    if not recaps:
        raise NotFoundError(_(_NO_RECAP))
    return picture_response(request, player, recap_card(period, recaps))


@require_POST
def close(request: HttpRequest, week: str) -> HttpResponse:
    period = _week_named(week)
    if player := visitor(request):
        close_recap(player, period.first)
    return redirect("home")


def _week_named(slug: str) -> Period:
    period = parse_period(slug)
    if period.span is not Span.WEEK:
        raise NotFoundError(_("A recap is of a week, which is named like 2026-W52."))
    return period
