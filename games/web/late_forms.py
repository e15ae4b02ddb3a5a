"""A form that was left open over a sign-in or a sign-out comes back, one tap from being sent.

It is not sent unasked, because it may have been filled in for another player.
"""

from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views import csrf
from django.views.decorators.http import require_safe

from games.web.middleware import GetResponse, form_page
from games.web.submissions import is_page_form

_COOKIE = "kept_form"
_KEPT_SECONDS = 30 * 60
_LARGEST_COOKIE = 4000
_NOT_TYPED = ("seen", "next", "form_page", "visit", "subscription")
# Any other field holds a code or an id, and is shown under its own name.
_LABELS = {
    "name": gettext_noop("Name"),
    "email": gettext_noop("Email"),
    "label": gettext_noop("Label"),
    "title": gettext_noop("Title"),
    "note": gettext_noop("Note"),
    "reason": gettext_noop("Reason"),
    "names": gettext_noop("Names"),
    "text": gettext_noop("Text"),
    "par": gettext_noop("Par"),
    "code": gettext_noop("Code"),
    "game": gettext_noop("Game"),
    "mode": gettext_noop("Mode"),
    "hour": gettext_noop("Hour"),
    "time_zone": gettext_noop("Time zone"),
    "opens_at": gettext_noop("Opens at"),
    "closes_at": gettext_noop("Closes at"),
    "puzzle": gettext_noop("Puzzle"),
    "puzzles": gettext_noop("Puzzles"),
}
# Where a view may send its visitor first, and the page that they then see.
_DOORS = {
    "sign-in": "sign-in",
    "admin:login": "sign-in",
    "account_reauthenticate": "account_reauthenticate",
    "second-factor": "second-factor",
}


class LateForm(NamedTuple):
    action: str
    fields: list[tuple[str, str]]
    uploads: list[str]
    page: str

    @classmethod
    def of(cls, request: HttpRequest) -> "LateForm":
        fields = [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name not in ("csrfmiddlewaretoken", "form_page")
        ]
        return cls(request.get_full_path(), fields, list(request.FILES), form_page(request))

    def without_passwords(self) -> "LateForm":
        return self._replace(fields=[field for field in self.fields if "password" not in field[0]])

    def shown(self) -> list[tuple[str, str]]:
        return [
            (_(_LABELS[name]) if name in _LABELS else name.replace("_", " ").capitalize(), value)
            for name, value in self.without_passwords().fields
            if value and name not in _NOT_TYPED
        ]


def is_from_this_site(request: HttpRequest) -> bool:
    own_origins = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
    return request.headers.get("Origin") in (None, *own_origins)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Another site's form is never offered, as one tap would then do what that site wanted."""
    if is_page_form(request) and is_from_this_site(request):
        return _offer(request, LateForm.of(request))
    return csrf.csrf_failure(request, reason)


def keep_through_sign_in(get_response: GetResponse) -> GetResponse:
    """When a form's view asks who it is, keep the form in a cookie and return to it after."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        door = is_page_form(request) and _door_asked_for(request, response)
        if not door:
            return response
        form = LateForm.of(request).without_passwords()
        kept, here = signing.dumps(form, salt=_COOKIE, compress=True), reverse("go-on")
        if len(kept) > _LARGEST_COOKIE:
            return _offer(request, form, door=door)
        response = redirect_to_login(here, door)
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            _COOKIE, kept, _KEPT_SECONDS, path=here, secure=secure, httponly=True, samesite="Lax"
        )
        return response

    return middleware


@require_safe
def kept_form(request: HttpRequest) -> HttpResponse:
    try:
        kept = signing.loads(request.COOKIES.get(_COOKIE, ""), salt=_COOKIE, max_age=_KEPT_SECONDS)
    except signing.BadSignature:
        return redirect("home")
    response = _offer(request, LateForm(*kept), was_kept=True)
    # Otherwise going back here would offer it a second time.
    response.delete_cookie(_COOKIE, request.path)
    return response


def _door_asked_for(request: HttpRequest, response: HttpResponse) -> str:
    """The name of the page that the visitor must pass before the form can be sent, if any."""
    if not isinstance(response, HttpResponseRedirect):
        return ""
    target = urlsplit(response.url)
    returns_to = [urlsplit(address).path for address in parse_qs(target.query).get("next", [])]
    if returns_to != [urlsplit(request.get_full_path()).path]:
        return ""
    return next((door for asked, door in _DOORS.items() if reverse(asked) == target.path), "")


def _offer(request: HttpRequest, form: LateForm, **context: Any) -> HttpResponse:
    response = render(request, "web/go_on.html", {"form": form, **context})
    add_never_cache_headers(response)  # The page may hold a password.
    return response
