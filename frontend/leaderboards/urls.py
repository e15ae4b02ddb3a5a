from django.urls import path

from frontend.leaderboards.views import leaderboards, profiles

urlpatterns = [
    path("leaderboards", leaderboards.index, name="leaderboards"),
    path("leaderboards/<str:game>/<str:board>", leaderboards.leaderboard, name="leaderboard"),
    path("players/<str:name>", profiles.profile, name="profile"),
]
