"""HTTP for a site whose views are all synchronous.

Django's own handler starts a thread for each request and hops to it and back for each middleware.
This one makes a single hop, to a fixed few threads. A crowd then queues here, in order, and
does not take the CPU from the loop that times moves.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterator
from io import BytesIO
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from config.serving.kept_answers import KeptAnswers
from config.serving.static import static_response
from games.curation.limits import MAX_UPLOAD_BYTES
from games.errors import BadInputError, RefusedError, TooLargeError
from games.infra.threads import RequestThreads
from games.web.api.formats import MAX_BODY_BYTES, body_too_large
from games.web.cors import is_public_read
from games.web.language import language_of_scope
from games.web.middleware import REFUSAL, bare_refusal

MAX_ADMIN_BODY_BYTES = 2 * 1024 * 1024 + MAX_BODY_BYTES  # An upload, and the form around it.
LONGEST_WAIT_SECONDS = 60
_UPLOADS = (
    (re.compile("/admin/"), MAX_ADMIN_BODY_BYTES, "2 MB"),
    (
        re.compile("/leagues/[^/]+/sets/import"),
        MAX_UPLOAD_BYTES + MAX_BODY_BYTES,
        f"{MAX_UPLOAD_BYTES // 1024} KB",
    ),
    (re.compile("/leagues/[^/]+/roster/(read|add)"), 1024 * 1024, "1 MB"),
)
"""Where a body may be larger than usual: how large, and the limit as its form states it."""


class BusyError(RefusedError):
    status = 503
    code = "busy"


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # Separate pools, so that pages never wait behind sign-ins, which hash passwords slowly.
        self._readers = RequestThreads(6, "fewest-get")
        self._writers = RequestThreads(4, "fewest-post")
        # Downloads share one thread, so that together they take no more than one request's CPU.
        self._streamer = RequestThreads(1, "fewest-stream")
        self._kept = KeptAnswers()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if await self._kept.repeat(scope, send):
            return
        response: HttpResponseBase
        try:
            response = await static_response(scope) or await self._from_view(scope, receive)
        except RequestAborted:
            return
        except RefusedError as refusal:
            response = bare_refusal(scope["path"], refusal)
            if is_public_read(scope["method"], scope["path"]):
                response["Access-Control-Allow-Origin"] = "*"  # No middleware has seen it.
        if isinstance(response, StreamingHttpResponse):
            await self._stream(response, scope, receive, send)
        else:
            self._kept.keep(scope, response)
            await self.send_response(response, send)

    async def _stream(
        self, response: StreamingHttpResponse, scope: Any, receive: Any, send: Any
    ) -> None:
        """Make each chunk only once the one before is sent. Django would gather them all first."""
        loop, source = asyncio.get_running_loop(), iter(response)
        client_left = asyncio.ensure_future(receive())

        async def chunks() -> AsyncIterator[bytes]:
            while scope["method"] != "HEAD" and not client_left.done():
                chunk = await loop.run_in_executor(self._streamer, _next_chunk, source)
                if chunk is None:
                    return
                yield chunk

        response.streaming_content = chunks()
        try:
            await self.send_response(response, send)
        finally:
            client_left.cancel()
            await loop.run_in_executor(self._streamer, response.close)

    async def _from_view(self, scope: Any, receive: Any) -> HttpResponseBase:
        try:
            body = await _read_body(scope, receive)
        except TooLargeError:
            _most, stated = _body_limit(scope)
            if not (stated and _is_multipart(scope)):
                raise
            # The form is shown again, with the reason.
            with _in_language_of(scope):
                message = _("Nothing was read: an upload is %(size)s at most.")
            refusal = TooLargeError(message % {"size": stated})
            scope, body = {**scope, "method": "GET", REFUSAL: refusal}, BytesIO()
        threads = self._readers if scope["method"] in ("GET", "HEAD") else self._writers
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(threads, self._respond, scope, body, time.monotonic())

    def _respond(self, scope: Any, body: BytesIO, queued_at: float) -> HttpResponseBase:
        if time.monotonic() - queued_at > LONGEST_WAIT_SECONDS:
            with _in_language_of(scope):
                raise BusyError(_("The site is too busy. Try again in a moment."))
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request = self.request_class(scope, body)
        except (ValueError, LookupError) as error:
            with _in_language_of(scope):
                message = _("The query or the Content-Type header cannot be read.")
            raise BadInputError(message) from error
        response = self.get_response(request)
        # Either gives the database connection back now, however slowly the client then reads.
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response


def _next_chunk(source: Iterator[bytes]) -> bytes | None:
    """The connection is given back after each chunk, so a stream must keep no cursor open."""
    try:
        return next(source, None)
    finally:
        close_old_connections()


async def _read_body(scope: Any, receive: Any) -> BytesIO:
    most, _stated = _body_limit(scope)
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    body = BytesIO()
    while max(declared, body.tell()) <= most:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise RequestAborted
        body.write(message.get("body", b""))
        if not message.get("more_body") and body.tell() <= most:
            _declare_length(scope, body.tell())
            body.seek(0)
            return body
    with _in_language_of(scope):
        raise body_too_large(most)


def _in_language_of(scope: Any) -> translation.override:
    """For a refusal that comes before the middleware, which picks the language for all else."""
    return translation.override(language_of_scope(scope))


def _body_limit(scope: Any) -> tuple[int, str | None]:
    found = ((most, stated) for where, most, stated in _UPLOADS if where.match(scope["path"]))
    return next(found, (MAX_BODY_BYTES, None))


def _is_multipart(scope: Any) -> bool:
    content_type = dict(scope["headers"]).get(b"content-type", b"")
    return bool(content_type.startswith(b"multipart/"))


def _declare_length(scope: Any, length: int) -> None:
    # Django and DRF take a chunked body, which declares no length, for an empty one.
    if length and b"content-length" not in dict(scope["headers"]):
        scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % length)]
