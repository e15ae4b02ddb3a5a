from django.urls import include, path

urlpatterns = [
    path("", include("frontend.dailies.urls")),
    path("", include("frontend.runs.urls")),
    path("", include("frontend.leaderboards.urls")),
    path("", include("frontend.leagues.urls")),
    path("", include("frontend.accounts.urls")),
    path("", include("frontend.review.urls")),
    path("", include("frontend.races.urls")),
    path("", include("frontend.training.urls")),
    path("", include("frontend.divisions.urls")),
    path("", include("frontend.recaps.urls")),
    path("", include("frontend.reminders.urls")),
    path("", include("frontend.pictures.urls")),
    path("", include("frontend.trust.urls")),
    path("", include("frontend.gradebook.urls")),
    path("", include("frontend.series.urls")),
    path("", include("frontend.events.urls")),
    path("", include("frontend.rosters.urls")),
    path("", include("frontend.curation.urls")),
    path("", include("frontend.moderation.urls")),
    path("", include("frontend.web.urls")),
]
