from django.urls import path

from frontend.leagues import views as leagues
from frontend.leagues.views import (
    delete,
    invitation,
    leaderboard,
    league,
    remove_member,
    replace_invite,
    sheet,
)

_LEADERBOARD = "leagues/<str:league_id>/leaderboards/<str:game>/<str:board>"

urlpatterns = [
    path("leagues", leagues.leagues, name="leagues"),
    path("leagues/<str:league_id>", league, name="league"),
    path("leagues/<str:league_id>/invite", replace_invite, name="league-replace-invite"),
    path("leagues/<str:league_id>/remove", remove_member, name="league-remove"),
    path("leagues/<str:league_id>/delete", delete, name="league-delete"),
    path(_LEADERBOARD, leaderboard, name="league-leaderboard"),
    path(f"{_LEADERBOARD}/csv", sheet, name="league-sheet"),
    path("invites/<str:invite>", invitation, name="league-invite"),
]
