"""The routes that a host's monitoring calls."""

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from games.errors import StorageAwayError
from games.metrics import metrics
from games.middleware import GetResponse, json_refusal
from games.models import Run


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        # A write that matches no row, because a read would also pass on a read-only database.
        Run.objects.filter(pk="").update(seq=0)
    except (DatabaseError, InterfaceError):
        return json_refusal(StorageAwayError())
    return JsonResponse({"status": "ok"})


_ROUTES = {"/healthz": healthz, "/metrics": metrics}


def operator_routes(get_response: GetResponse) -> GetResponse:
    """Probes come straight to a process's address, so they skip the host and HTTPS checks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return _ROUTES.get(request.path, get_response)(request)

    return middleware
