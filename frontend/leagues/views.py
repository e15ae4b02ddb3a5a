from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.leaderboards.views.leaderboards import render_leaderboard
from games.accounts.queries.callers import visitor
from games.engine.rules import GAMES
from games.errors import BadInputError, ConflictError
from games.leaderboards.actions.settling import settled_leaderboard
from games.leagues import actions
from games.leagues.models import MAX_NAME_LENGTH, League
from games.leagues.queries import (
    invited_league,
    leagues_of,
    members_of,
    owned_league,
    owner_of,
    visible_league,
)
from games.leagues.sheets import league_sheet


class NameForm(forms.Form):
    name = forms.CharField(label="League name", max_length=MAX_NAME_LENGTH)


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
def league(request: HttpRequest, league_id: str) -> HttpResponse:
    """The members, and for the owner the invitation and the settings. A POST renames."""
    renaming = request.method == "POST"
    league = (owned_league if renaming else visible_league)(league_id, visitor(request))
    form = NameForm(request.POST if renaming else None, initial={"name": league.name})
    if form.is_valid():
        try:
            actions.rename_league(league, form.cleaned_data["name"])
            return redirect("league", league.pk)
        except BadInputError as error:
            form.add_error("name", error.message)
    members = members_of(league)
    context = {
        "league": league,
        "members": members,
        "is_owner": members[0] == visitor(request),
        "invite_url": request.build_absolute_uri(reverse("league-invite", args=[league.invite])),
        "games": GAMES.values(),
        "form": form,
    }
    return render(request, "leagues/league.html", context)


@never_cache
@require_safe
def leaderboard(request: HttpRequest, league_id: str, game: str, board: str) -> HttpResponse:
    league = visible_league(league_id, visitor(request))
    is_owner = owner_of(league) == visitor(request)
    shown = settled_leaderboard(game, board, league, may_lag=True)
    return render_leaderboard(request, shown, is_owner=is_owner)


@require_safe
def sheet(request: HttpRequest, league_id: str, game: str, board: str) -> HttpResponse:
    return league_sheet(owned_league(league_id, visitor(request)), game, board)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    league, player = invited_league(invite), visitor(request)
    account = player if player and not player.is_guest else None
    if account and request.method == "POST" and actions.join_league(league, account):
        messages.success(request, f"You have joined {league.name}.")
    if account and leagues_of(account).filter(pk=league.pk).exists():
        return _to_standings(league)
    return render(request, "leagues/invitation.html", {"league": league, "account": account})


@require_POST
def replace_invite(request: HttpRequest, league_id: str) -> HttpResponse:
    actions.replace_invite(owned_league(league_id, visitor(request)))
    messages.success(request, "The link is replaced. The old one no longer works.")
    return redirect("league", league_id)


@require_POST
def remove_member(request: HttpRequest, league_id: str) -> HttpResponse:
    player = visitor(request)
    league = visible_league(league_id, player)
    assert player is not None
    actions.remove_member(league, request.POST.get("name", ""), player)
    if not leagues_of(player).filter(pk=league_id).exists():
        messages.success(request, f"You have left {league.name}.")
        return redirect("leagues")
    messages.success(request, "Removed. Replace the link too, if they should not come back.")
    return redirect("league", league_id)


@require_POST
def delete(request: HttpRequest, league_id: str) -> HttpResponse:
    league = owned_league(league_id, visitor(request))
    actions.delete_league(league)
    messages.success(request, f"{league.name} is deleted.")
    return redirect("leagues")


def _to_standings(league: League) -> HttpResponse:
    return redirect("league-leaderboard", league.pk, next(iter(GAMES)), "today")
