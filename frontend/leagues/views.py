import re
from contextlib import suppress

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.accounts.returning import with_next
from frontend.leaderboards.views.leaderboards import render_leaderboard
from frontend.leagues.access import league_button, signed_in
from games.accounts.models import Player
from games.accounts.queries.callers import visitor
from games.engine.rules import GAMES
from games.errors import BadInputError, ChangedError, ConflictError, NotAllowedError, NotFoundError
from games.leaderboards.actions.settling import settled_leaderboard
from games.leagues import actions
from games.leagues.models import MAX_NAME_LENGTH, League
from games.leagues.queries import (
    deleting_version,
    invited_league,
    is_kept_out,
    leagues_of,
    leaving_version,
    members_of,
    owned_league,
    owner_of,
    removed_from,
    visible_league,
)
from games.leagues.sheets import league_sheet
from games.web.fields import TextField
from games.web.spreadsheets import Extension
from games.web.versions import seen_version


class NameForm(forms.Form):
    name = TextField(label="League name", max_length=MAX_NAME_LENGTH)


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
        except (BadInputError, ConflictError) as error:
            form.add_error("name", error.message)
    size = Count("memberships", filter=Q(memberships__player__is_banned=False))
    context = {
        "form": form,
        "leagues": leagues_of(player).annotate(size=size),
        "game": next(iter(GAMES)),
    }
    return render(request, "leagues/leagues.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def league(request: HttpRequest, league_id: str) -> HttpResponse:
    """The members, and for the owner the invitation and the settings. A POST renames."""
    if request.method == "POST":
        return _rename(request, league_id)
    league = visible_league(league_id, visitor(request))
    return _league_page(request, league, NameForm(initial={"name": league.name}))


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


def _league_page(request: HttpRequest, league: League, form: NameForm) -> HttpResponse:
    player, members = _account(request), members_of(league)
    is_owner = members[0] == player
    context = {
        "league": league,
        "members": members,
        "is_owner": is_owner,
        "removed": removed_from(league) if is_owner else [],
        "leaving_version": leaving_version(player, members),
        "invite_url": request.build_absolute_uri(reverse("league-invite", args=[league.invite])),
        "games": GAMES.values(),
        "form": form,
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
    is_owner = owner_of(league) == visitor(request)
    shown = settled_leaderboard(game, board, league, may_lag=True)
    return render_leaderboard(request, shown, is_owner=is_owner)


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
    if account and is_kept_out(league, account):
        context = {"league": league, "is_kept_out": True}
        return render(request, "leagues/invitation.html", context, status=NotAllowedError.status)
    if account and request.method == "POST" and actions.join_league(league, account):
        messages.success(request, f"You have joined {league.name}.")
    if account and leagues_of(account).filter(pk=league.pk).exists():
        return _to_standings(league)
    return render(request, "leagues/invitation.html", {"league": league, "account": account})


@require_POST
@league_button
def replace_invite(request: HttpRequest, league_id: str) -> HttpResponse:
    actions.replace_invite(owned_league(league_id, visitor(request)), seen_version(request))
    messages.success(request, "The link is replaced. The old one no longer works.")
    return redirect("league", league_id)


@require_POST
@league_button
def remove_member(request: HttpRequest, league_id: str) -> HttpResponse:
    player, member = _account(request), _chosen_player(request)
    if member == player:  # Pages of earlier releases send Leave here.
        return leave(request, league_id)
    league = owned_league(league_id, player)
    try:
        name = actions.remove_player(league, member, player).name
        messages.success(request, f"{name} is removed, and the link no longer lets them in.")
    except NotFoundError:
        messages.info(request, "They are no longer in this league.")
    return redirect("league", league_id)


@require_POST
@league_button
def let_back_in(request: HttpRequest, league_id: str) -> HttpResponse:
    league = owned_league(league_id, visitor(request))
    with suppress(NotFoundError):  # Another tab has let them in.
        actions.let_back_in(league, _chosen_player(request))
    messages.success(request, "They can join again with the league’s link.")
    return redirect("league", league_id)


@require_POST
@league_button
def leave(request: HttpRequest, league_id: str) -> HttpResponse:
    league = visible_league(league_id, visitor(request))
    actions.leave_league(league, _account(request), seen_version(request))
    messages.success(request, f"You have left {league.name}.")
    return redirect("leagues")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@league_button
def delete(request: HttpRequest, league_id: str) -> HttpResponse:
    """A GET asks whether the owner is sure."""
    league = owned_league(league_id, visitor(request))
    if request.method == "POST":
        actions.delete_league(league, seen_version(request))
        messages.success(request, f"{league.name} is deleted.")
        return redirect("leagues")
    members = members_of(league)
    context = {"league": league, "size": len(members), "version": deleting_version(league, members)}
    return render(request, "leagues/delete.html", context)


def _account(request: HttpRequest) -> Player:
    """The player in a view that is `signed_in`."""
    assert isinstance(request.user, Player)
    return request.user


def _chosen_player(request: HttpRequest) -> Player | None:
    """Whose button was tapped. Pages of earlier releases send a name in place of the id."""
    if re.fullmatch("[0-9]{1,18}", player_id := request.POST.get("player", "")):
        return Player.objects.filter(pk=player_id).first()
    return Player.objects.named(request.POST.get("name", "")).first()


def _to_standings(league: League) -> HttpResponse:
    return redirect("league-leaderboard", league.pk, next(iter(GAMES)), "today")
