from django.urls import path

from frontend.views import profiles, results

urlpatterns = [
    path("players/<str:name>", profiles.profile, name="profile"),
    path("runs/<str:run_id>/result", results.result, name="result"),
]
