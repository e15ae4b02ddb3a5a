from django.urls import path

from frontend.moderation import views

urlpatterns = [
    path("report/player/<str:name>", views.report_player, name="report-player"),
    path("report/run/<str:run_id>", views.report_run, name="report-run"),
    path("reports/seen/<int:number>", views.reports_seen, name="reports-seen"),
    path("runs/<str:run_id>/appeal", views.appeal_run, name="appeal"),
]
