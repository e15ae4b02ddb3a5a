"""Reading a server that is not trusted to answer well, or to stop."""

import time
from collections.abc import Iterator
from typing import Any, TypeVar

import httpx
import msgspec
import orjson

MAX_ANSWER_BYTES = 64 * 1024 * 1024
ANSWER_SECONDS = 120
ATTEMPTS = 4
LONGEST_WAIT_SECONDS = 60

T = TypeVar("T")


class AuditError(Exception):
    """The audit cannot go on. The message says why."""


class _Page(msgspec.Struct):
    results: list[Any]
    next: str | None = None


class _Refusal(msgspec.Struct):
    message: str


def checked(data: object, shape: type[T], complaint: str) -> T:
    """`data` in that shape. Raises AuditError with the complaint, the field and the cause."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise AuditError(f"{complaint}: {error}.") from error


def open_client(url: str) -> httpx.Client:
    try:
        base = httpx.URL(url)
        if base.scheme in ("http", "https") and base.host and not (base.query or base.fragment):
            return httpx.Client(base_url=f"{url.rstrip('/')}/api/v1", timeout=ANSWER_SECONDS)
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise AuditError(f"{url!r} is not a site's address, such as http://127.0.0.1:8000.")


class Server:
    def __init__(self, client: httpx.Client) -> None:
        self._client = client

    def get(self, route: str) -> dict[str, Any]:
        response, body = self._fetch(route)
        for _ in range(ATTEMPTS - 1):
            wait = response.headers.get("Retry-After", "")
            if response.status_code != 429 or not (wait.isascii() and wait.isdigit()):
                break
            time.sleep(min(float(wait), LONGEST_WAIT_SECONDS))
            response, body = self._fetch(route)
        if response.status_code != 200:
            raise AuditError(f"{response.url} answered {_refusal(response, body)}")
        try:
            return msgspec.convert(orjson.loads(body), dict[str, Any])
        except (orjson.JSONDecodeError, msgspec.ValidationError) as error:
            complaint = f"{response.url} did not answer with a JSON object: {error}."
            raise AuditError(complaint) from error

    def pages(self, route: str, query: str = "") -> Iterator[dict[str, Any]]:
        """Each page of a list. Only the query of `next` is used, so it can lead nowhere else."""
        asked = set()
        while query not in asked:
            asked.add(query)
            answer = self.get(f"{route}?{query}" if query else route)
            page = checked(answer, _Page, f"{route} did not answer with a page of results")
            yield answer
            if page.next is None:
                return
            if not page.results:
                break
            query = page.next.partition("?")[2]
        raise AuditError(f"The pages of {route} never end.")

    def _fetch(self, route: str) -> tuple[httpx.Response, bytes]:
        give_up = time.monotonic() + ANSWER_SECONDS
        body = bytearray()
        try:
            # Uncompressed, because a few compressed bytes can swell past any limit at once.
            headers = {"Accept-Encoding": "identity"}
            with self._client.stream("GET", route, headers=headers) as response:
                for chunk in response.iter_raw():
                    body += chunk
                    if len(body) > MAX_ANSWER_BYTES or time.monotonic() > give_up:
                        raise AuditError(f"The answer of {response.url} is too long or too slow.")
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, OverflowError) as error:
            cause = str(error) or type(error).__name__
            raise AuditError(f"Could not read {self._client.base_url}: {cause}") from error
        return response, bytes(body)


def _refusal(response: httpx.Response, body: bytes) -> str:
    if response.has_redirect_location:
        return f"with a redirect to {response.headers['Location']}. Audit that site instead."
    try:
        reason = msgspec.convert(orjson.loads(body), _Refusal).message
    except (orjson.JSONDecodeError, msgspec.ValidationError):
        reason = response.reason_phrase
    return f"{response.status_code}: {reason}"
