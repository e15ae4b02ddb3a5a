"""Reading a server that is not trusted to answer well, or to stop."""

import time
from collections.abc import Iterator
from typing import Any

import httpx
import orjson

MAX_ANSWER_BYTES = 64 * 1024 * 1024
ANSWER_SECONDS = 120
ATTEMPTS = 4
LONGEST_WAIT_SECONDS = 60


class AuditError(Exception):
    """The audit cannot go on. The message says why."""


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
        try:
            answer = orjson.loads(body)
        except orjson.JSONDecodeError:
            answer = None
        if response.status_code != 200:
            raise AuditError(f"{response.url} answered {_refusal(response, answer)}")
        if not isinstance(answer, dict):
            raise AuditError(f"{response.url} did not answer with a JSON object.")
        return answer

    def pages(self, route: str, query: str = "") -> Iterator[dict[str, Any]]:
        """Each page of a list. Only the query of `next` is used, so it can lead nowhere else."""
        asked = set()
        while query not in asked:
            asked.add(query)
            page = self.get(f"{route}?{query}" if query else route)
            results, following = page.get("results"), page.get("next")
            if not isinstance(results, list) or not isinstance(following, str | None):
                raise AuditError(f"{route} did not answer with a page of results.")
            yield page
            if following is None:
                return
            if not results:
                break
            query = following.partition("?")[2]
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


def _refusal(response: httpx.Response, answer: object) -> str:
    if response.has_redirect_location:
        return f"with a redirect to {response.headers['Location']}. Audit that site instead."
    message = answer.get("message") if isinstance(answer, dict) else None
    reason = message if isinstance(message, str) else response.reason_phrase
    return f"{response.status_code}: {reason}"
