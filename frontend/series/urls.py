from django.urls import path

from frontend.series import views

urlpatterns = [
    path("leagues/<str:league_id>/series/new", views.new, name="series-new"),
    path("series/<str:series_id>", views.standings, name="series"),
    path("series/<str:series_id>/edit", views.edit, name="series-edit"),
    path("series/<str:series_id>/delete", views.delete, name="series-delete"),
]
