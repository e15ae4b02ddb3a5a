from django.urls import path

from frontend.urls import accounts, leaderboards, leagues, play, profiles, races, reports, review
from frontend.views.api_docs import api_docs

urlpatterns = [
    *play.urlpatterns,
    *leaderboards.urlpatterns,
    *leagues.urlpatterns,
    *accounts.urlpatterns,
    *profiles.urlpatterns,
    *review.urlpatterns,
    *races.urlpatterns,
    *reports.urlpatterns,
    path("docs/api", api_docs, name="api-docs"),
]
