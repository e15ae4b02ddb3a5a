from django.urls import path

from frontend.moderation.views import report_player, report_run

urlpatterns = [
    path("report/player/<str:name>", report_player, name="report-player"),
    path("report/run/<str:run_id>", report_run, name="report-run"),
]
