"""Tells `fewest doctor` how its request reached the site. To anyone else there is no such route."""

from django.http import HttpRequest, JsonResponse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare, salted_hmac

# Under /api/, so that it meets whatever a proxy does to the API's personal answers.
PATH = "/api/doctor"
# Not Authorization, with which a proxy would never answer from its cache.
PASS_HEADER = "X-Fewest-Doctor"
COOKIE = "doctor"


def doctors_pass() -> str:
    return salted_hmac("fewest-doctor", "pass", algorithm="sha256").hexdigest()


def is_from_doctor(request: HttpRequest) -> bool:
    return request.path == PATH and constant_time_compare(
        request.headers.get(PASS_HEADER, ""), doctors_pass()
    )


def echo(request: HttpRequest) -> JsonResponse:
    response = JsonResponse(
        {
            "host": request.headers.get("Host", ""),
            "scheme": request.scheme,
            "address": request.META.get("REMOTE_ADDR", ""),
            "port": request.META.get("REMOTE_PORT", 0),
            "forwarded_for": request.headers.get("X-Forwarded-For", ""),
            "forwarded_proto": request.headers.get("X-Forwarded-Proto", ""),
            "cookie": request.COOKIES.get(COOKIE, ""),
        }
    )
    add_never_cache_headers(response)
    return response
