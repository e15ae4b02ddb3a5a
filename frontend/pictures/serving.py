"""Answering a request for a picture, of whatever kind."""

import threading
import time
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, HttpResponseRedirect

from games.accounts.models import Player
from games.errors import TooManyError
from games.infra.threads import leave_pool
from games.pictures.actions import order_picture
from games.pictures.limits import NEW_PICTURES
from games.pictures.queries import digest_of, is_ordered, stored_png
from games.site.addresses import preview_address
from games.site.queries import site_settings

# With Redis and no worker, a web process takes a job after four seconds at most.
LONGEST_WAIT_SECONDS = 5.0
_POLL_SECONDS = 0.1
# Each waits on one of its pool's spare threads, and most of those must be left for players.
_waiting = threading.Semaphore(32)


def picture_response(request: HttpRequest, player: Player, svg: str) -> HttpResponse:
    """The SVG as a PNG, which is kept as the player's. The caller decides who may see it."""
    digest = digest_of(svg)
    # What it shows can be withdrawn at any time, so a cache must ask again before each use.
    headers = {"ETag": f'"{digest}"', "Cache-Control": "private, no-cache"}
    if headers["ETag"] in request.headers.get("If-None-Match", ""):
        return HttpResponseNotModified(headers=headers)
    png = stored_png(player, digest)
    if png is None:
        try:
            if not is_ordered(player, digest):
                NEW_PICTURES.spend(request)
                order_picture(player, svg)
        except TooManyError:
            return _site_picture()
        if request.headers.get("Prefer") == "respond-async":
            return HttpResponse(status=HTTPStatus.ACCEPTED, headers={"Cache-Control": "no-store"})
        png = _wait_for(player, digest)
    return HttpResponse(png, "image/png", headers=headers) if png else _site_picture()


def _wait_for(player: Player, digest: str) -> bytes | None:
    """A link's crawler asks only once, so it is kept waiting until the job is done."""
    if not _waiting.acquire(blocking=False):
        return None
    try:
        png, give_up = None, time.monotonic() + LONGEST_WAIT_SECONDS
        while png is None and time.monotonic() < give_up:
            leave_pool()  # Each time, because that also gives the database connection back.
            time.sleep(_POLL_SECONDS)
            png = stored_png(player, digest)
        return png
    finally:
        _waiting.release()


def _site_picture() -> HttpResponse:
    return HttpResponseRedirect(
        preview_address(site_settings()), headers={"Cache-Control": "no-store"}
    )
