from django.urls import path

from frontend.views import leagues

_LEADERBOARD = "leagues/<str:league_id>/leaderboards/<str:game>/<str:board>"

urlpatterns = [
    path("leagues", leagues.leagues, name="leagues"),
    path("leagues/<str:league_id>", leagues.league, name="league"),
    path("leagues/<str:league_id>/invite", leagues.replace_invite, name="league-replace-invite"),
    path("leagues/<str:league_id>/remove", leagues.remove_member, name="league-remove"),
    path("leagues/<str:league_id>/delete", leagues.delete, name="league-delete"),
    path(_LEADERBOARD, leagues.leaderboard, name="league-leaderboard"),
    path(f"{_LEADERBOARD}/csv", leagues.sheet, name="league-sheet"),
    path("invites/<str:invite>", leagues.invitation, name="league-invite"),
]
