from django.http import HttpRequest

from games.site.queries import site_settings


def site(request: HttpRequest) -> dict[str, object]:
    return {"site_settings": site_settings()}
