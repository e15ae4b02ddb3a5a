from django.urls import path

from frontend.trust import views

urlpatterns = [path("runs/<str:run_id>/check", views.check, name="check")]
