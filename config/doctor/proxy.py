"""Visits the site at its public URL as a player would, and follows no redirect away from it."""

import base64
import secrets
import ssl
import time
from collections.abc import Iterator
from urllib.parse import urlsplit

import httpx
import msgspec
from django.conf import settings
from django.urls import reverse

from config.doctor.findings import Finding, broken, ok, skipped, warning
from config.serving import echo
from games.engine.rules import GAMES

IF_UNREACHED = (
    "Start the proxy, and check the name's DNS record and the firewall. Some networks cannot"
    " reach their own public address, so also try the URL from outside."
)
_MADE_UP_ADDRESS = "192.0.2.1"  # Reserved for examples. It is only ever sent as a header's text.
_SEND_ADDRESS = "Have the proxy set it. In nginx: `proxy_set_header X-Forwarded-For $remote_addr;`"
_DAY_SECONDS = 24 * 60 * 60
_LAST_PART_OF_LIFE = 1 / 8  # Automatic renewal comes with a sixth or more to go.
_MOST_WARNING_DAYS = 14


class Arrival(msgspec.Struct):
    """A request as the site saw it."""

    host: str
    scheme: str
    address: str
    port: int
    forwarded_for: str
    forwarded_proto: str
    cookie: str


def new_client() -> httpx.Client:
    # The doctor has one deadline for everything. A proxy for outgoing requests is not used.
    return httpx.Client(
        base_url=settings.FEWEST_PUBLIC_URL,
        params={"doctor": secrets.token_hex(8)},  # No cache holds this address yet.
        verify=httpx.create_ssl_context(),
        trust_env=False,
        timeout=None,
    )


def ask_site(client: httpx.Client, cookie: str = "first") -> httpx.Response:
    headers = {
        echo.PASS_HEADER: echo.doctors_pass(),
        "Cookie": f"{echo.COOKIE}={cookie}",
        "X-Forwarded-For": _MADE_UP_ADDRESS,
    }
    return client.get(echo.PATH, headers=headers)


def check() -> Iterator[Finding]:
    if not (url := settings.FEWEST_PUBLIC_URL):
        yield skipped("There is no FEWEST_PUBLIC_URL.", "Set it if a proxy stands in front.")
        return
    if url.startswith("http:"):
        yield warning(
            "The public URL is plain HTTP, so passwords can be read on their way.",
            "Give the proxy a certificate, and begin FEWEST_PUBLIC_URL with https://.",
        )
    is_sound = True
    try:
        with new_client() as client:
            for fault in _faults(client):
                is_sound = False
                yield fault
    except httpx.HTTPError as error:
        yield _unreached(error)
        return
    if is_sound:
        yield ok(f"{url} passes on pages, sockets and addresses, and caches nothing personal.")


def _unreached(error: httpx.HTTPError) -> Finding:
    url = settings.FEWEST_PUBLIC_URL
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return broken(
            f"The certificate of {url} is not trusted: {error}",
            "Give the proxy a current certificate for that name, with its whole chain. For an"
            " authority of your own, name its file in SSL_CERT_FILE.",
        )
    if "SSL" in str(error):
        return broken(
            f"{url} offers no TLS: {error}", "Give the proxy a certificate for that name."
        )
    return broken(f"{url} cannot be reached: {error}", IF_UNREACHED)


def _faults(client: httpx.Client) -> Iterator[Finding]:
    answer = ask_site(client)
    try:
        arrival = msgspec.json.decode(answer.content, type=Arrival)
    except msgspec.DecodeError:
        yield _not_the_site(answer)
        return
    yield from _certificate_faults(answer)
    header_faults = [*_host_faults(arrival), *_forwarding_faults(arrival)]
    yield from header_faults
    page = client.get(reverse("sign-in"))
    if page.status_code != 200 and not header_faults:
        yield _not_the_site(page)
    yield from _cache_faults(client, answer, page)
    yield from _socket_faults(client)


def _not_the_site(answer: httpx.Response) -> Finding:
    seen = f"{answer.url.copy_with(query=None)} answers {answer.status_code}"
    if answer.next_request:
        target = answer.next_request.url.copy_with(query=None)
        if target == answer.url.copy_with(query=None):
            return broken(
                f"{seen}, and redirects to itself for ever.",
                "Two proxies disagree on HTTPS. Have the outer one, such as a CDN, reach the inner"
                " one over HTTPS.",
            )
        return broken(
            f"{seen}, and redirects to {target}.",
            "Set FEWEST_PUBLIC_URL to the address where players end up, or remove the redirect.",
        )
    if answer.status_code >= 500:
        return broken(
            f"{seen}.", "Start `fewest serve` where the proxy expects it, or read its log."
        )
    return broken(
        f"{seen}, and not as this site would.",
        "Have the proxy pass every path to `fewest serve`. That must run this release, with the"
        " same secret key as this command.",
    )


def _certificate_faults(answer: httpx.Response) -> Iterator[Finding]:
    tls = answer.extensions["network_stream"].get_extra_info("ssl_object")
    if not (tls and (certificate := tls.getpeercert())):
        return
    start, end = (ssl.cert_time_to_seconds(certificate[key]) for key in ("notBefore", "notAfter"))
    left = end - time.time()
    if left < min((end - start) * _LAST_PART_OF_LIFE, _MOST_WARNING_DAYS * _DAY_SECONDS):
        yield warning(
            f"The certificate expires on {certificate['notAfter']}.",
            "Renew it and reload the proxy, and find out why that did not happen by itself.",
        )


def _host_faults(arrival: Arrival) -> Iterator[Finding]:
    if arrival.host.lower() != (public := urlsplit(settings.FEWEST_PUBLIC_URL).netloc):
        yield broken(
            f"The proxy asks the site for the host {arrival.host}, not {public}.",
            "Have it pass Host on. In nginx: `proxy_set_header Host $http_host;`",
        )


def _forwarding_faults(arrival: Arrival) -> Iterator[Finding]:
    is_https = settings.FEWEST_PUBLIC_URL.startswith("https:")
    loops = is_https and arrival.scheme != "https"
    # An address that was taken from the header has no port, unless the header gave one.
    is_believed = not arrival.port or f":{arrival.port}" in arrival.forwarded_for
    if arrival.forwarded_for and not is_believed:
        effect = "pages redirect in a loop" if loops else "all players share one address's limits"
        yield broken(
            f"The site does not believe the forwarded headers of {arrival.address}, so {effect}.",
            "Add that proxy's address to the site's FEWEST_TRUSTED_PROXIES.",
        )
        return
    if loops:
        yield broken(
            "The proxy does not say that a request came over HTTPS, so pages redirect in a loop.",
            "Have it send that. In nginx: `proxy_set_header X-Forwarded-Proto $scheme;`",
        )
    if not arrival.forwarded_for:
        yield broken(
            "The proxy sends no X-Forwarded-For, so all players share one address's limits.",
            _SEND_ADDRESS,
        )
    elif arrival.forwarded_for == _MADE_UP_ADDRESS:
        yield broken(
            "A visitor's own X-Forwarded-For is believed, so anyone can get round the limits.",
            f"{_SEND_ADDRESS} If there is no proxy, unset FEWEST_PUBLIC_URL.",
        )


def _cache_faults(
    client: httpx.Client, answer: httpx.Response, page: httpx.Response
) -> Iterator[Finding]:
    """Another visitor asks for both. The page's form has a token, which is new each time."""
    client.cookies.clear()
    is_page_shared = page.is_success and client.get(reverse("sign-in")).content == page.content
    if is_page_shared or ask_site(client, "second").content == answer.content:
        yield broken(
            "One visitor's personal answer was given to another from a cache.",
            "Have the proxy or CDN obey Cache-Control, then empty its cache. In nginx, remove"
            " `proxy_ignore_headers`.",
        )


def _socket_faults(client: httpx.Client) -> Iterator[Finding]:
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Origin": settings.FEWEST_PUBLIC_URL,
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": base64.b64encode(secrets.token_bytes(16)).decode(),
    }
    path = f"/ws/v1/leaderboards/{next(iter(GAMES))}/all-time"
    with client.stream("GET", path, headers=handshake) as answer:
        if answer.status_code != 101:
            yield broken(
                f"A WebSocket is answered with {answer.status_code}, so nobody can play.",
                "Have the proxy pass on Upgrade and Connection over HTTP/1.1. In nginx:"
                " `proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade;"
                " proxy_set_header Connection $connection_upgrade;`",
            )
