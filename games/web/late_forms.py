"""A form that was left open over a sign-in or a sign-out comes back, one tap from being sent.

It is not sent unasked, because it may have been filled in for another player.
"""

from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render, resolve_url
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views import csrf
from django.views.decorators.http import require_safe

from games.web.middleware import GetResponse, form_page
from games.web.submissions import is_page_form

_COOKIE = "kept_form"
_KEPT_SECONDS = 30 * 60
_LARGEST_COOKIE = 4000
_NOT_TYPED = ("seen", "next", "form_page", "visit", "subscription")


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
            (name.replace("_", " ").capitalize(), value)
            for name, value in self.without_passwords().fields
            if value and name not in _NOT_TYPED
        ]


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Another site's form is never offered, as one tap would then do what that site wanted."""
    own_origins = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
    if is_page_form(request) and request.headers.get("Origin") in (None, *own_origins):
        return _offer(request, LateForm.of(request))
    return csrf.csrf_failure(request, reason)


def keep_through_sign_in(get_response: GetResponse) -> GetResponse:
    """When a form's view asks for a sign-in, keep the form in a cookie and return to it after."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (is_page_form(request) and _asks_for_sign_in(request, response)):
            return response
        form = LateForm.of(request).without_passwords()
        kept, here = signing.dumps(form, salt=_COOKIE, compress=True), reverse("go-on")
        if len(kept) > _LARGEST_COOKIE:
            return _offer(request, form, needs_sign_in=True)
        response = redirect_to_login(here)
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
    response = _offer(request, LateForm(*kept))
    # Otherwise going back here would offer it a second time.
    response.delete_cookie(_COOKIE, request.path)
    return response


def _asks_for_sign_in(request: HttpRequest, response: HttpResponse) -> bool:
    if not isinstance(response, HttpResponseRedirect):
        return False
    target = urlsplit(response.url)
    is_sign_in = target.path in (resolve_url(settings.LOGIN_URL), reverse("admin:login"))
    returns_to = [urlsplit(address).path for address in parse_qs(target.query).get("next", [])]
    return is_sign_in and returns_to == [urlsplit(request.get_full_path()).path]


def _offer(request: HttpRequest, form: LateForm, **context: Any) -> HttpResponse:
    response = render(request, "web/go_on.html", {"form": form, **context})
    add_never_cache_headers(response)  # The page may hold a password.
    return response
