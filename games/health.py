from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.errors import StorageAwayError
from games.models import Run


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        # A write that matches no row, because a read would also pass on a read-only database.
        Run.objects.filter(pk="").update(seq=0)
    except (DatabaseError, InterfaceError):
        away = StorageAwayError()
        return JsonResponse({"code": away.code, "message": away.message}, status=away.status)
    return JsonResponse({"status": "ok"})
