from django.urls import path

from frontend.training import views

urlpatterns = [
    path("training", views.overview, name="training"),
    path("training/<str:game>", views.overview, name="training"),
    path("training/<str:game>/<slug:theme>", views.overview, name="theme"),
    path("games/<str:game>/train", views.train, name="train"),
]
