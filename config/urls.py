from django.urls import include, path, re_path

from games.admin import staff_site
from games.web.api.errors import no_such_route

urlpatterns = [
    path("api/v1/", include("games.urls")),
    re_path("^api/", no_such_route),
    path("admin/", staff_site.urls),
    path("", include("frontend.urls")),
]

handler500 = "games.web.middleware.server_error"
