from django.urls import path

from frontend.views import reports

urlpatterns = [
    path("report/player/<str:name>", reports.report_player, name="report-player"),
    path("report/run/<str:run_id>", reports.report_run, name="report-run"),
]
