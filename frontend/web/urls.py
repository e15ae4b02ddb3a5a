from django.urls import path

from frontend.web.views import api_docs, language, offline
from games.web import late_forms

urlpatterns = [
    path("docs/api", api_docs.api_docs, name="api-docs"),
    path("go-on", late_forms.kept_form, name="go-on"),
    path("language", language.choose, name="choose-language"),
    path("language/<slug:language>.js", language.script_catalogue, name="script-catalogue"),
    path("offline", offline.offline),
    path("service-worker.js", offline.service_worker),
]
