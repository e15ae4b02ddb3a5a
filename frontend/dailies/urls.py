from django.urls import path

from frontend.dailies.views import archive, home

urlpatterns = [
    path("", home.home, name="home"),
    path("archive", archive.month, name="archive"),
    path("archive/<str:game>", archive.month, name="archive-game"),
    path("archive/<str:game>/<str:date>", archive.day, name="archive-day"),
]
