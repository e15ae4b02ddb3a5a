from django.urls import path

from frontend.pictures import views

urlpatterns = [path("runs/<str:run_id>/picture.png", views.run_picture, name="run-picture")]
