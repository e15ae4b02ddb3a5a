from django.urls import path

from frontend.reminders import views

urlpatterns = [
    path("reminder", views.reminder, name="reminder"),
    path("reminder.ics", views.calendar, name="reminder-calendar"),
    path("reminder/stop", views.stop_here, name="stop-reminder"),
    path("reminder/stop-elsewhere", views.stop_elsewhere, name="stop-other-reminders"),
    # Service workers that browsers have installed hold these two addresses.
    path("reminder/device", views.device, name="reminder-device"),
    path("reminder/unsubscribe", views.stop_by_token, name="unsubscribe"),
]
