from django.urls import path

from frontend.devices import views

urlpatterns = [
    path("account/devices", views.DevicesView.as_view(), name="devices"),
    path("account/devices/end", views.EndView.as_view(), name="end-other-devices"),
    path("account/devices/<int:device_id>/end", views.EndView.as_view(), name="end-device"),
]
