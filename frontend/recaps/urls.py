from django.urls import path

from frontend.recaps import views

urlpatterns = [
    path("players/<str:name>/weeks/<str:week>", views.recap, name="recap"),
    path("recaps/<str:week>/close", views.close, name="close-recap"),
]
