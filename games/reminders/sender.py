"""Posting many messages at once from one thread. It reads and writes no rows."""

import asyncio
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from functools import cache
from http import HTTPStatus
from typing import Self

import aiohttp
from django.utils import timezone
from django.utils.http import parse_http_date
from pywebpush import WebPusher

from games.reminders import vapid
from games.reminders.pushes import Answer, Outcome, Push
from games.reminders.services import SERVICES, known_address

TIMEOUT = aiohttp.ClientTimeout(total=10, connect=5)
# A service keeps only the newest waiting message of a topic. It must be valid base64url.
_TOPIC = "reminder"
_REASON_BYTES = 200


class Sender:
    """Its event loop runs only inside `answers`, so between calls the caller may use the ORM."""

    def __enter__(self) -> Self:
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._session = self._runner.run(_new_session())
        self._posts: dict[asyncio.Task[Answer], Push] = {}
        self._authorization = cache(vapid.authorization)
        return self

    def __exit__(self, *_: object) -> None:
        for post in self._posts:
            post.cancel()
        self._runner.run(self._session.close())
        self._runner.close()

    def under_way(self) -> Counter[str]:
        """How many messages each service has yet to answer."""
        return Counter(push.reminder.service for push in self._posts.values())

    def start(self, push: Push) -> None:
        self._posts[self._runner.get_loop().create_task(self._post(push))] = push

    def answers(self, seconds: float) -> list[tuple[Push, Answer]]:
        """Those that come in that time, or sooner if all have."""
        if not self._posts:
            return []
        done, _ = self._runner.run(asyncio.wait(self._posts, timeout=seconds))
        return [(self._posts.pop(post), _result_of(post)) for post in done]

    async def _post(self, push: Push) -> Answer:
        reminder = push.reminder
        address = known_address(reminder.endpoint)
        if address is None:
            return Answer(Outcome.GONE, "not a known push service")
        headers = {
            "Authorization": self._authorization(str(address.url.origin())),
            "Content-Encoding": "aes128gcm",
            "TTL": str(max(0, int((push.stale_at - timezone.now()).total_seconds()))),
            # At a lower urgency, a sleeping phone may not be woken before the message is stale.
            "Urgency": "high",
        }
        if SERVICES[address.service].takes_topic:
            headers["Topic"] = _TOPIC
        keys = {"p256dh": reminder.p256dh, "auth": reminder.auth}
        body = WebPusher({"endpoint": reminder.endpoint, "keys": keys}).encode(push.message)["body"]
        try:
            # The library would post it too, but it follows redirects, which could lead anywhere.
            async with self._session.post(
                address.url, data=body, headers=headers, allow_redirects=False
            ) as response:
                return await _answer_in(response)
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            return Answer(Outcome.BUSY, type(error).__name__)
        except (aiohttp.ClientError, TimeoutError) as error:
            # Only the error's kind is told, because its text may hold the secret address.
            return Answer(Outcome.UNANSWERED, type(error).__name__)


async def _new_session() -> aiohttp.ClientSession:
    # The caller sets a limit for each service. One shared limit would fill up with a dead one's.
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=TIMEOUT,
    )


def _result_of(post: asyncio.Task[Answer]) -> Answer:
    """An error in one message must not lose the others that are under way."""
    error = post.exception()
    return Answer(Outcome.REFUSED, repr(error)) if error else post.result()


async def _answer_in(response: aiohttp.ClientResponse) -> Answer:
    status = response.status
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return Answer(Outcome.SENT)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Answer(Outcome.GONE, str(status))
    if status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Answer(Outcome.BUSY, str(status), _wait_in(response.headers.get("Retry-After", "")))
    reason = (await response.content.read(_REASON_BYTES)).decode(errors="replace")
    return Answer(Outcome.REFUSED, f"{status} {reason!r}")


def _wait_in(retry_after: str) -> timedelta:
    """The header holds seconds or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdigit():
            return timedelta(seconds=int(retry_after))
        return timedelta(seconds=parse_http_date(retry_after) - timezone.now().timestamp())
    return timedelta()
