"""What an installed site shows with no network."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.site.queries import site_settings
from games.web.language import same_for_everyone

_WORKER = Path(__file__).parents[2] / "static" / "js" / "service-worker.js"


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    # Without the request, because the browser keeps this page for whoever uses the device next.
    return HttpResponse(render_to_string("offline.html", {"site_settings": site_settings()}))


@same_for_everyone
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker only sees pages below its own address."""
    return HttpResponse(_WORKER.read_bytes(), content_type="text/javascript")
