from django.urls import path

from frontend.moderation import views

urlpatterns = [
    path("report/player/<str:name>", views.report_player, name="report-player"),
    path("report/run/<str:run_id>", views.report_run, name="report-run"),
    path("report/event/<str:event_id>", views.report_event, name="report-event"),
    path("report/series/<str:series_id>", views.report_series, name="report-series"),
    path("report/league/<str:league_id>", views.report_league, name="report-league"),
    path("reports/seen/<int:number>", views.reports_seen, name="reports-seen"),
    path("runs/<str:run_id>/appeal", views.appeal_run, name="appeal"),
]
