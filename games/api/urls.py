from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from games.api import days, players, runs

app_name = "api"

urlpatterns = [
    path("schema", SpectacularJSONAPIView.as_view(authentication_classes=()), name="schema"),
    path("guests", players.GuestsView.as_view()),
    path("players", players.PlayersView.as_view()),
    path("sessions", players.SessionsView.as_view()),
    path("sessions/current", players.CurrentSessionView.as_view()),
    path("me", players.MeView.as_view()),
    path("games/<str:game>/days/<str:date>", days.DayView.as_view()),
    path("runs", runs.RunsView.as_view()),
    path("runs/<str:run_id>", runs.RunView.as_view()),
]
