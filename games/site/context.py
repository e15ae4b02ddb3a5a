from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.site.queries import site_settings


def site(request: HttpRequest) -> dict[str, object]:
    return {"site_settings": SimpleLazyObject(site_settings)}
