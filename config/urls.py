from django.contrib import admin
from django.urls import include, path, re_path

from games.api.errors import no_such_route

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    re_path("^api/", no_such_route),
    path("admin/", admin.site.urls),
    path("", include("frontend.urls")),
]

handler500 = "games.middleware.server_error"
