from frontend.urls import accounts, leaderboards, leagues, play, profiles, races, reports, review

urlpatterns = [
    *play.urlpatterns,
    *leaderboards.urlpatterns,
    *leagues.urlpatterns,
    *accounts.urlpatterns,
    *profiles.urlpatterns,
    *review.urlpatterns,
    *races.urlpatterns,
    *reports.urlpatterns,
]
