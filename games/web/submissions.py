"""Makes every form safe to send twice, with nothing asked of its view but to end in a redirect.

Django masks the CSRF token anew for each page that it renders. So the same token, address and
fields are the same form on the same page, and get the first answer again without the view.
"""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from http.cookies import SimpleCookie
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.infra.deleting import delete_in_batches
from games.infra.threads import leave_pool
from games.web.middleware import GetResponse
from games.web.models import Submission
from games.web.sessions import SessionStore

KEPT_FOR = timedelta(days=1)
LONGEST_ANSWER = timedelta(seconds=60)
"""A form that has had no answer for this long was lost with its process, and may be tried again."""
_POLL_SECONDS = 0.05


def is_page_form(request: HttpRequest) -> bool:
    """A program that copies its token from the cookie sends no masked one, and is left alone."""
    return (
        request.method == "POST"
        and not request.path.startswith("/api/")
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )


def send_once(get_response: GetResponse) -> GetResponse:
    """It must stand outside the middleware that sets cookies, as it repeats those too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_page_form(request):
            return get_response(request)
        digest, browser = _digest_of_form(request), _digest_of_browser(request.COOKIES)
        while True:
            submission, is_first = Submission.objects.get_or_create(
                digest=digest, defaults={"browser": browser}
            )
            if is_first:
                return _answer(request, submission, get_response)
            if repeated := _repeat(request, _answered(submission)):
                return repeated
            Submission.objects.filter(pk=submission.pk).delete()

    return middleware


def remove_old_submissions() -> int:
    return delete_in_batches(Submission.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR))


def _answer(request: HttpRequest, submission: Submission, view: GetResponse) -> HttpResponse:
    missed = _missed_session(request, submission)
    request.COOKIES.update(_values(missed))
    response = view(request)
    response.cookies = SimpleCookie({**missed, **response.cookies})
    row = Submission.objects.filter(pk=submission.pk)
    # The view's work is done, so its answer goes out even if it cannot be kept.
    with suppress(DatabaseError, InterfaceError):
        if isinstance(response, HttpResponseRedirect):
            row.update(
                location=response.url,
                cookies=[cookie.OutputString() for cookie in response.cookies.values()],
                browser_after=_digest_of_browser({**request.COOKIES, **_values(response.cookies)}),
            )
        else:
            row.delete()  # It was refused, so sending it again is a new try.
    return response


def _answered(submission: Submission) -> Submission | None:
    """Wait for its answer. None if it was refused or lost."""
    row: Submission | None = submission
    while row and not row.location:
        if abs(timezone.now() - row.sent_at) > LONGEST_ANSWER:
            return None
        leave_pool()
        time.sleep(_POLL_SECONDS)
        row = Submission.objects.filter(pk=row.pk).first()
    return row


def _repeat(request: HttpRequest, first: Submission | None) -> HttpResponse | None:
    """The first answer again, unless the browser has signed in or out since."""
    if first is None:
        return None
    response, given = HttpResponseRedirect(first.location), _cookies_of(first)
    browser = _digest_of_browser(request.COOKIES)
    if browser == first.browser:
        # These are the cookies that the form first came with, so the answer may have been lost.
        response.cookies = given
        session = _values(given).get(settings.SESSION_COOKIE_NAME)
        return None if session and not SessionStore().exists(session) else response
    return response if browser == first.browser_after else None


def _missed_session(request: HttpRequest, submission: Submission) -> SimpleCookie:
    """The guest's cookie from an answer that never reached this browser, so it stays one guest."""
    name, csrf = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    if name not in request.COOKIES and csrf in request.COOKIES:
        earlier = Submission.objects.filter(browser=submission.browser, pk__lt=submission.pk)
        for other in filter(None, map(_answered, earlier.order_by("-pk")[:5])):
            given = _cookies_of(other)
            # Signing in to an account changes the CSRF secret, and such a cookie is not handed on.
            if name in given and _values(given).get(csrf) == request.COOKIES[csrf]:
                return SimpleCookie({name: given[name]})
    return SimpleCookie()


def _cookies_of(submission: Submission) -> SimpleCookie:
    cookies = SimpleCookie()
    for header in submission.cookies:
        cookies.load(header)
    return cookies


def _values(cookies: SimpleCookie) -> dict[str, str]:
    return {name: cookie.value for name, cookie in cookies.items()}


def _digest_of_form(request: HttpRequest) -> str:
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append([name, sha256(upload.read()).hexdigest()])
            upload.seek(0)
    return _digest([request.get_full_path(), list(request.POST.lists()), files])


def _digest_of_browser(cookies: Mapping[str, str]) -> str:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return _digest([cookies.get(name, "") for name in names])


def _digest(value: Any) -> str:
    # Keyed, because a form may hold a password.
    return salted_hmac(__name__, json.dumps(value), algorithm="sha256").hexdigest()
