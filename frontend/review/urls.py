from django.urls import path

from frontend.review import views

urlpatterns = [path("runs/<str:run_id>/review", views.review, name="review")]
