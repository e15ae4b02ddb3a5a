from contextlib import suppress
from itertools import islice

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.accounts.returning import with_next
from frontend.leaderboards.views.leaderboards import render_leaderboard
from frontend.leagues.access import account_of, chosen_ids, league_button, signed_in
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.engine.rules import GAMES
from games.errors import BadInputError, ChangedError, ConflictError, NotAllowedError, NotFoundError
from games.infra.language import isolate
from games.leaderboards.actions.settling import settled_leaderboard
from games.leagues import actions, approvals
from games.leagues.models import MAX_NAME_LENGTH, League
from games.leagues.queries import (
    deleting_version,
    invited_league,
    is_owner,
    leagues_awaited_by,
    leagues_of,
    leaving_version,
    members_of,
    owned_league,
    removals_of,
    requesters_of,
    require_the_owner,
    roll_of,
    visible_league,
)
from games.leagues.sheets import league_sheet
from games.web.fields import TextField
from games.web.spreadsheets import Extension
from games.web.versions import seen_version


class NameForm(forms.Form):
    name = TextField(
        label=gettext_lazy("League name"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput(attrs={"dir": "auto"}),
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def leagues(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player is None or player.is_guest:
        if request.method == "POST":
            return redirect_to_login(request.path)
        return render(request, "leagues/leagues.html")
    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect("league", actions.create_league(player, form.cleaned_data["name"]).pk)
        except (BadInputError, ConflictError, NotAllowedError) as error:
            form.add_error("name", error.message)
    size = Count("memberships", filter=Q(memberships__player__is_banned=False))
    context = {
        "form": form,
        "leagues": leagues_of(player).annotate(size=size),
        "awaited": leagues_awaited_by(player),
        "game": next(iter(GAMES)),
    }
    return render(request, "leagues/leagues.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def league(request: HttpRequest, league_id: str) -> HttpResponse:
    """The members, and for the owners the invitation and the settings. A POST renames."""
    if request.method == "POST":
        return _rename(request, league_id)
    league = visible_league(league_id, visitor(request))
    return _league_page(request, league)


@league_button
def _rename(request: HttpRequest, league_id: str) -> HttpResponse:
    league, form = owned_league(league_id, visitor(request)), NameForm(request.POST)
    if form.is_valid():
        try:
            actions.rename_league(league, form.cleaned_data["name"], seen_version(request))
            return redirect("league", league.pk)
        except (BadInputError, ChangedError) as error:
            form.add_error("name", error.message)
    return _league_page(request, league, form)


def _league_page(
    request: HttpRequest, league: League, form: NameForm | None = None
) -> HttpResponse:
    player, members = account_of(request), roll_of(league)
    line = list(islice((each for each in members if each.is_in_line), 2))
    owner, heir = [*line, None, None][:2]
    own = next((each for each in members if each.pk == player.pk), None)
    others = [each for each in members if each is not owner]
    runs_it = own is not None and (own is owner or own.is_co_owner)
    context = {
        "league": league,
        "members": members,
        "own": own,
        "owner": owner,
        "heir": heir,
        "is_owner": runs_it,
        "is_the_owner": own is not None and own is owner,
        "co_owners": [each for each in others if each.is_co_owner],
        "nameable": [each for each in others if each.is_in_line and not each.is_co_owner],
        "requesters": requesters_of(league) if runs_it else [],
        "removals": removals_of(league) if runs_it else [],
        "leaving_version": leaving_version(player, line),
        "invite_url": runs_it
        and request.build_absolute_uri(reverse("league-invite", args=[league.invite])),
        "form": form or (runs_it and NameForm(initial={"name": league.name})),
    }
    return render(request, "leagues/league.html", context)


@never_cache
@require_safe
@signed_in
def standings(request: HttpRequest, league_id: str) -> HttpResponse:
    return _to_standings(visible_league(league_id, visitor(request)))


@never_cache
@require_safe
@signed_in
def leaderboard(request: HttpRequest, league_id: str, game: str, board: str) -> HttpResponse:
    league = visible_league(league_id, visitor(request))
    shown = settled_leaderboard(game, board, league, may_lag=True)
    return render_leaderboard(request, shown, is_owner=is_owner(league, visitor(request)))


@require_safe
@signed_in
def sheet(
    request: HttpRequest, league_id: str, game: str, board: str, extension: Extension = "csv"
) -> HttpResponse:
    return league_sheet(owned_league(league_id, visitor(request)), game, board, extension)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    league, player = invited_league(invite), visitor(request)
    account = player if player and not player.is_guest else None
    if request.method == "POST" and not account:
        return redirect(with_next(reverse("sign-up"), request.path))
    if account and (removal := league.removals.filter(player=account).first()):
        context = {"league": league, "removal": removal}
        return render(request, "leagues/invitation.html", context, status=NotAllowedError.status)
    if account and request.method == "POST":
        admission = approvals.accept_invitation(league, account)
        if admission is approvals.Admission.WAITING:
            return redirect("league-invite", invite)
        if admission is approvals.Admission.JOINED:
            messages.success(
                request, _("You have joined %(league)s.") % {"league": isolate(league.name)}
            )
    if account and leagues_of(account).filter(pk=league.pk).exists():
        return _to_standings(league)
    is_waiting = league.approves_joins and league.requests.filter(player=account).exists()
    page = {"league": league, "account": account, "is_waiting": is_waiting}
    return render(request, "leagues/invitation.html", page)


@require_POST
@signed_in
def withdraw(request: HttpRequest, league_id: str) -> HttpResponse:
    try:
        approvals.withdraw(league_id, account_of(request))
        messages.success(request, _("Your request is withdrawn."))
    except NotFoundError:
        messages.info(request, _("That request is no longer waiting."))
    return redirect("leagues")


@require_POST
@league_button
def replace_invite(request: HttpRequest, league_id: str) -> HttpResponse:
    actions.replace_invite(owned_league(league_id, visitor(request)), seen_version(request))
    messages.success(request, _("The link is replaced. The old one no longer works."))
    return redirect("league", league_id)


@require_POST
@league_button
def remove_member(request: HttpRequest, league_id: str) -> HttpResponse:
    player, member = account_of(request), _chosen_player(request)
    if member == player:  # Pages of earlier releases send Leave here.
        return leave(request, league_id)
    league = owned_league(league_id, player)
    listed_names = league.listed_names()
    try:
        removed = actions.remove_player(league, member, player)
        name = listed_names.get(removed.pk, removed.name)
        said = _("%(player)s is removed, and the link no longer lets them in.")
        messages.success(request, said % {"player": isolate(name)})
    except NotFoundError:
        messages.info(request, _("They are no longer in this league."))
    return redirect("league", league_id)


@require_POST
@league_button
def let_back_in(request: HttpRequest, league_id: str) -> HttpResponse:
    league = owned_league(league_id, visitor(request))
    player = _chosen_player(request)
    with suppress(NotFoundError):  # Another tab has let them in.
        actions.let_back_in(league, player)
    if league.memberships.filter(player=player).exists():
        messages.success(request, _("They are back in the league."))
    else:
        messages.success(request, _("They can join again with the league’s link."))
    return redirect("league", league_id)


@require_POST
@league_button
def leave(request: HttpRequest, league_id: str) -> HttpResponse:
    league = visible_league(league_id, visitor(request))
    actions.leave_league(league, account_of(request), seen_version(request))
    messages.success(request, _("You have left %(league)s.") % {"league": isolate(league.name)})
    return redirect("leagues")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@league_button
def delete(request: HttpRequest, league_id: str) -> HttpResponse:
    """A GET asks whether the owner is sure."""
    league = visible_league(league_id, visitor(request))
    require_the_owner(league, visitor(request), "delete")
    if request.method == "POST":
        actions.delete_league(league, seen_version(request), by=visitor(request))
        messages.success(request, _("%(league)s is deleted.") % {"league": isolate(league.name)})
        return redirect("leagues")
    members = members_of(league)
    context = {"league": league, "size": len(members), "version": deleting_version(league, members)}
    return render(request, "leagues/delete.html", context)


def _chosen_player(request: HttpRequest) -> Player | None:
    """Whose button was tapped. Pages of earlier releases send a name in place of the id."""
    if player_ids := chosen_ids(request):
        return Player.objects.filter(pk=player_ids[-1]).first()
    return Player.objects.named(request.POST.get("name", "")).first()


def _to_standings(league: League) -> HttpResponse:
    return redirect("league-leaderboard", league.pk, next(iter(GAMES)), "today")
