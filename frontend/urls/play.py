from django.urls import path

from frontend.views import guides, home, offline, play

urlpatterns = [
    path("", home.home, name="home"),
    path("games/<str:game>/start", play.start, name="start"),
    path("games/<str:game>/lesson", guides.lesson, name="lesson"),
    path("runs/<str:run_id>/play", play.play, name="play"),
    path("how-to-play", guides.how_to_play, name="how-to-play"),
    path("offline", offline.offline),
    path("service-worker.js", offline.service_worker),
]
