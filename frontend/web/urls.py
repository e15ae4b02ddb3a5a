from django.urls import path

from frontend.web.views import api_docs, offline

urlpatterns = [
    path("docs/api", api_docs.api_docs, name="api-docs"),
    path("offline", offline.offline),
    path("service-worker.js", offline.service_worker),
]
