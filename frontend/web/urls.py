from django.urls import path

from frontend.web.views import api_docs, offline
from games.web import late_forms

urlpatterns = [
    path("docs/api", api_docs.api_docs, name="api-docs"),
    path("go-on", late_forms.kept_form, name="go-on"),
    path("offline", offline.offline),
    path("service-worker.js", offline.service_worker),
]
