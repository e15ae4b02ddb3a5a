"""Every API error as `{"code", "message"}`."""

from collections.abc import Iterator
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response

from games import errors
from games.web.cors import public_read


def handle_exception(exception: Exception, context: dict[str, Any]) -> Response | None:
    refusal = _as_refusal(exception)
    if refusal is None:
        return None
    response = Response({"code": refusal.code, "message": refusal.message}, refusal.status)
    if isinstance(refusal, errors.TooManyError):
        response["Retry-After"] = refusal.retry_after
    if isinstance(refusal, errors.UnknownCallerError):
        response["WWW-Authenticate"] = "Bearer"
    return response


@public_read
@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    message = _("There is no such route. Routes have no trailing slash.")
    return JsonResponse({"code": "not_found", "message": message}, status=404)


def _as_refusal(exception: Exception) -> errors.RefusedError | None:
    match exception:
        case errors.RefusedError():
            return exception
        case OperationalError() | InterfaceError():
            return errors.StorageAwayError()
        case exceptions.NotAuthenticated():
            return errors.UnknownCallerError(
                _("Send a bearer token. POST /api/v1/guests gives one.")
            )
        case exceptions.PermissionDenied():
            return errors.NotAllowedError(str(exception.detail))
        case exceptions.UnsupportedMediaType():
            return errors.BadInputError(_("Send the body as application/json."))
        case exceptions.ValidationError():
            return errors.BadInputError(" ".join(_sentences(exception.detail)))
        case exceptions.APIException():
            refusal = errors.RefusedError(str(exception.detail), exception.default_code)
            refusal.status = exception.status_code
            return refusal
    return None


def _sentences(detail: object, prefix: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for field, problem in detail.items():
            yield from _sentences(problem, "" if field == "non_field_errors" else f"{field}: ")
    elif isinstance(detail, list):
        for problem in detail:
            yield from _sentences(problem, prefix)
    else:
        yield f"{prefix}{detail}"
