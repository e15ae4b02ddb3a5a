from django.urls import path

from frontend.leagues import owner_views, views

_LEADERBOARD = "leagues/<str:league_id>/leaderboards/<str:game>/<str:board>"

urlpatterns = [
    path("leagues", views.leagues, name="leagues"),
    path("leagues/<str:league_id>", views.league, name="league"),
    path("leagues/<str:league_id>/standings", views.standings, name="league-standings"),
    path("leagues/<str:league_id>/invite", views.replace_invite, name="league-replace-invite"),
    path("leagues/<str:league_id>/remove", views.remove_member, name="league-remove"),
    path("leagues/<str:league_id>/let-in", views.let_back_in, name="league-let-in"),
    path("leagues/<str:league_id>/co-owners", owner_views.co_owners, name="league-co-owners"),
    path("leagues/<str:league_id>/approval", owner_views.approval, name="league-approval"),
    path("leagues/<str:league_id>/requests", owner_views.requests, name="league-requests"),
    path("leagues/<str:league_id>/withdraw", views.withdraw, name="league-withdraw"),
    path("leagues/<str:league_id>/leave", views.leave, name="league-leave"),
    path("leagues/<str:league_id>/delete", views.delete, name="league-delete"),
    path(_LEADERBOARD, views.leaderboard, name="league-leaderboard"),
    path(f"{_LEADERBOARD}/csv", views.sheet, name="league-sheet"),
    path(f"{_LEADERBOARD}/xlsx", views.sheet, {"extension": "xlsx"}, name="league-workbook"),
    path(f"{_LEADERBOARD}/embedding", owner_views.embedding, name="league-embedding"),
    path("invites/<str:invite>", views.invitation, name="league-invite"),
]
