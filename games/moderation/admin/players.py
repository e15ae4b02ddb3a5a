"""Players: their record for moderators, and roles and password links for admins."""

from operator import attrgetter

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from games.accounts.models import Player
from games.engine.rules import GAMES
from games.factors.queries import is_guarded, needs_factor
from games.moderation.actions.decisions import issue_reset_path
from games.moderation.actions.roles import set_roles
from games.moderation.admin.decisions import log_lines
from games.moderation.admin.forms import ReasonForm, RolesForm
from games.moderation.admin.runs import judgeable_runs
from games.moderation.queries import reports_for, roles_of
from games.runs.models import Run
from games.staff.base import Section, link, moment, page, refusals_into, route, staff
from games.staff.site import staff_site
from games.web.versions import seen_version

SEE_PLAYERS = "games.view_player"
LATEST = 20


@admin.register(Player, site=staff_site)
class PlayerAdmin(Section[Player]):
    heading = "Players"
    lede = "Find a player to see their record."
    list_display = ["who", "standing", moment("created_at", "joined")]
    list_filter = ["is_banned", "is_staff", "is_guest", "is_private"]
    ordering = ["-pk"]
    search_fields = ["name"]

    def pages(self) -> list[URLPattern]:
        return [
            route("<int:pk>/", show, "player", SEE_PLAYERS),
            route("<int:pk>/roles/", roles, "roles", SEE_PLAYERS),
            route("<int:pk>/password/", password_link, "password-link", SEE_PLAYERS),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(deleted_at=None)

    @admin.display(description="name", ordering="name")
    def who(self, player: Player) -> str:
        return link(player, "player", player.pk)

    def standing(self, player: Player) -> str:
        kind = "Staff" if player.is_staff else "Guest" if player.is_guest else "Account"
        return ", ".join([kind, *["private"] * player.is_private, *["banned"] * player.is_banned])


def show(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk, deleted_at=None)
    return page(
        request,
        "moderation/player",
        player.name,
        player=player,
        lacks_factor=_lacks_factor(player),
        runs=_latest_runs(player),
        reports=reports_for(staff(request)).filter(player=player).order_by("-pk")[:LATEST],
        barred_names=player.barred_names.order_by("-pk"),
        lines=log_lines(player.decisions.all()),
    )


def _latest_runs(player: Player) -> list[Run]:
    runs = judgeable_runs().filter(player=player).exclude(day=None, event=None)
    runs = runs.select_related("day", "event").defer("log").order_by("-begins_at")
    # A game at a time, because that is the order of the index.
    found = [run for game in GAMES for run in runs.filter(game=game)[:LATEST]]
    return sorted(found, key=attrgetter("ended_at"), reverse=True)[:LATEST]


def roles(request: HttpRequest, pk: int) -> HttpResponse:
    player = _account_for_admin(request, pk)
    initial = {"groups": player.groups.all(), "is_admin": player.is_superuser}
    form = RolesForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with refusals_into(form):
            set_roles(staff(request), player, **form.cleaned_data, seen=seen_version(request))
            messages.success(request, "The roles are saved.")
            return redirect("admin:player", pk)
    return page(
        request,
        "moderation/roles",
        f"Roles of {player}",
        player=player,
        form=form,
        version=roles_of(player),
    )


def password_link(request: HttpRequest, pk: int) -> HttpResponse:
    player = _account_for_admin(request, pk)
    # The session holds the link only until the next page has shown it.
    form, key = ReasonForm(request.POST or None), f"password_link_{pk}"
    if form.is_valid():
        path = issue_reset_path(staff(request), player, form.cleaned_data["reason"])
        request.session[key] = request.build_absolute_uri(path)
        return redirect("admin:password-link", pk)
    url = request.session.pop(key, None)
    return page(
        request,
        "moderation/password_link",
        "Password link",
        player=player,
        lacks_factor=_lacks_factor(player),
        form=form,
        url=url,
    )


def _lacks_factor(player: Player) -> bool:
    return needs_factor(player) and not is_guarded(player)


def _account_for_admin(request: HttpRequest, pk: int) -> Player:
    # Roles and password links can grant any power on the site, so only a superuser may use them.
    if not staff(request).is_superuser:
        raise PermissionDenied
    return get_object_or_404(Player, pk=pk, is_guest=False, deleted_at=None)
