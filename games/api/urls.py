from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from games.api import days, leaderboards, leagues, players, review, rooms, runs

app_name = "api"

urlpatterns = [
    path("schema", SpectacularJSONAPIView.as_view(authentication_classes=()), name="schema"),
    *players.urlpatterns,
    *days.urlpatterns,
    *runs.urlpatterns,
    *review.urlpatterns,
    *leaderboards.urlpatterns,
    *leagues.urlpatterns,
    *rooms.urlpatterns,
]
