from django.urls import path

from frontend.views import leaderboards

urlpatterns = [
    path("leaderboards", leaderboards.index, name="leaderboards"),
    path("leaderboards/<str:game>/<str:board>", leaderboards.leaderboard, name="leaderboard"),
]
