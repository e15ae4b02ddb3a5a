from django.urls import path

from frontend.events.views import owners, players

urlpatterns = [
    path("events", players.events, name="events"),
    path("events/<str:event_id>", players.event, name="event"),
    path("events/<str:event_id>/start", players.start, name="event-start"),
    path("events/<str:event_id>/settings", owners.settings, name="event-settings"),
    path("events/<str:event_id>/clock", owners.give_time, name="event-clock"),
    path("events/<str:event_id>/delete", owners.delete, name="event-delete"),
    path("leagues/<str:league_id>/events", players.league_events, name="league-events"),
    path("leagues/<str:league_id>/events/new", owners.new, name="event-new"),
]
