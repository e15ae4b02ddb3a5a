from django.urls import path

from frontend.gradebook import views

_BOOK = "leagues/<str:league_id>/gradebook"
_RESULTS = "events/<str:event_id>/results"

urlpatterns = [
    path(_BOOK, views.gradebook, name="gradebook"),
    path(f"{_BOOK}/days/<str:game>/<str:date>", views.day_results, name="day-results"),
    path(f"{_BOOK}/<str:table>/csv", views.sheet, {"extension": "csv"}, "gradebook-csv"),
    path(f"{_BOOK}/<str:table>/xlsx", views.sheet, {"extension": "xlsx"}, "gradebook-xlsx"),
    path(_RESULTS, views.event_results, name="event-results"),
    path(f"{_RESULTS}/runs/<str:run_id>", views.members_run, name="members-run"),
]
