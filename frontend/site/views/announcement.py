from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games.site.queries import site_settings

COOKIE = "dismissed"


def is_due(request: HttpRequest) -> bool:
    site = site_settings()
    return site.is_announcing and request.COOKIES.get(COOKIE) != str(site.announcement_number)


# It only hides a notice in this browser. A token would make every page set a cookie.
@csrf_exempt
@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    """The button names the announcement that it showed, so it cannot hide a newer one."""
    back = request.POST.get("next", "")
    is_own = url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = HttpResponseRedirect(back if is_own else reverse("home"))
    if request.POST.get("seen") == (number := str(site_settings().announcement_number)):
        response.set_cookie(
            COOKIE,
            number,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response
