"""The buttons with which owners choose co-owners, answer requests to join and embed the board."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from frontend.leagues.access import account_of, chosen_ids, league_button
from games.accounts.models import Player
from games.errors import ConflictError, NotFoundError
from games.infra.language import isolate
from games.leagues import approvals
from games.leagues.co_owners import name_co_owner, unname_co_owner
from games.leagues.embedding import set_embedding
from games.leagues.models import MAX_REQUESTS
from games.leagues.queries import owned_league, visible_league
from games.web.versions import seen_version


@require_POST
@league_button
def co_owners(request: HttpRequest, league_id: str) -> HttpResponse:
    by = account_of(request)
    league = visible_league(league_id, by)
    member = Player.objects.filter(pk__in=chosen_ids(request)[:1]).first()
    try:
        if "unname" in request.POST:
            name = unname_co_owner(league, member, by).shown_name
            messages.success(
                request, _("%(player)s is no longer a co-owner.") % {"player": isolate(name)}
            )
        else:
            name = name_co_owner(league, member, by).shown_name
            messages.success(
                request, _("%(player)s is now a co-owner.") % {"player": isolate(name)}
            )
    except NotFoundError:
        messages.info(request, _("They are no longer in this league."))
    except ConflictError as error:
        messages.error(request, error.message)
    return redirect("league", league_id)


@require_POST
@league_button
def approval(request: HttpRequest, league_id: str) -> HttpResponse:
    is_on = request.POST.get("approval") == "on"
    approvals.set_approval(owned_league(league_id, account_of(request)), is_on)
    said = _("Newcomers now wait for approval.") if is_on else _("The link now lets anyone in.")
    messages.success(request, said)
    return redirect("league", league_id)


@require_POST
@league_button
def requests(request: HttpRequest, league_id: str) -> HttpResponse:
    """Approve or decline those whom the button named, and nobody who has asked since."""
    league, is_approved = owned_league(league_id, account_of(request)), "approve" in request.POST
    answer, done = approvals.approve if is_approved else approvals.decline, []
    for player in Player.objects.filter(pk__in=chosen_ids(request)[:MAX_REQUESTS]).order_by("pk"):
        try:
            answer(league, player)
            done.append(player.name)
        except NotFoundError:
            continue  # They have withdrawn, or another owner has answered.
        except ConflictError as error:
            waiting = _("%(player)s is still waiting.") % {"player": isolate(player.name)}
            messages.error(request, f"{waiting} {error.message}")
            if error.code == "league_full":
                break
    if done:
        messages.success(request, _answered(done, is_approved))
    elif not messages.get_messages(request):
        messages.info(request, _("That request is no longer waiting."))
    return redirect("league", league_id)


@require_POST
@league_button
def embedding(request: HttpRequest, league_id: str, game: str, board: str) -> HttpResponse:
    """One key opens all the league's boards. `game` and `board` are the page to go back to."""
    league = owned_league(league_id, account_of(request))
    was_on, is_on = bool(league.embed_key), request.POST.get("embedding") == "on"
    set_embedding(league, is_on, seen_version(request))
    page = reverse("league-leaderboard", args=[league_id, game, board])
    if not is_on:
        messages.success(request, _("Embedding is off. Its address no longer works."))
        return redirect(page)
    if was_on:
        messages.success(request, _("The address is replaced. The old one no longer works."))
    return redirect(f"{page}?embed#embed")


def _answered(names: list[str], is_approved: bool) -> str:
    count = len(names)
    if count == 1:
        said = _("%(player)s is approved.") if is_approved else _("%(player)s is declined.")
        return said % {"player": isolate(names[0])}
    if is_approved:
        said = ngettext("%(count)s player is approved.", "%(count)s players are approved.", count)
    else:
        said = ngettext("%(count)s player is declined.", "%(count)s players are declined.", count)
    return said % {"count": count}
