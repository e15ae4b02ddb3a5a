from django.urls import path

from frontend.recaps import views

urlpatterns = [
    path("players/<str:name>/weeks/<str:week>", views.recap, name="recap"),
    path("players/<str:name>/weeks/<str:week>/picture.png", views.picture, name="recap-picture"),
    path("recaps/<str:week>/close", views.close, name="close-recap"),
]
