"""The routes of the HTTP API."""

from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from games.accounts import api as accounts
from games.dailies import api as dailies
from games.divisions import api as divisions
from games.events import api as events
from games.gradebook import api as gradebook
from games.leaderboards import api as leaderboards
from games.leagues import api as leagues
from games.profiles import api as profiles
from games.races import api as races
from games.review import api as review
from games.runs.api import me, runs
from games.series import api as series
from games.training import api as training
from games.trust import api as _trust  # noqa: F401 (It adds a mode to POST /runs.)

app_name = "api"
# One flat list, because every `include` that a request passes over costs it an exception.
urlpatterns = [
    path("schema", SpectacularJSONAPIView.as_view(authentication_classes=()), name="schema"),
    *accounts.urlpatterns,
    *dailies.urlpatterns,
    *me.urlpatterns,
    *runs.urlpatterns,
    *review.urlpatterns,
    *leaderboards.urlpatterns,
    *divisions.urlpatterns,
    *leagues.urlpatterns,
    *races.urlpatterns,
    *training.urlpatterns,
    *events.urlpatterns,
    *series.urlpatterns,
    *gradebook.urlpatterns,
    *profiles.urlpatterns,
]
