from django.urls import path

from frontend.divisions import views

urlpatterns = [path("divisions/<str:game>", views.division, name="division")]
