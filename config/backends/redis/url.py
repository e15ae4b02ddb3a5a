"""One URL for two clients.

redis-py serves the cache, the rank index and the channel layer, and kombu is Celery's broker. They
spell a URL's options differently, and kombu verifies no certificate unless it is told to. So the
URL is read here, and each client is given what it understands.
"""

import inspect
import os
import re
import ssl
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlencode, urlsplit

from redis.asyncio import SSLConnection
from redis.connection import parse_url


class BadOptionError(ValueError):
    """Its text follows "a URL whose", and holds no value that could be a password."""


class _Option(NamedTuple):
    expected: str
    read: Callable[[str], object]
    """Gives the value as redis-py spells it, or None if it is a bad one."""


def _one_of(expected: str, spellings: dict[str, object]) -> _Option:
    return _Option(expected, lambda value: spellings.get(value.lower()))


def _matching(expected: str, pattern: str) -> _Option:
    return _Option(expected, lambda value: value if re.fullmatch(pattern, value, re.S) else None)


def _path(expected: str, exists: Callable[[str], bool]) -> _Option:
    return _Option(expected, lambda value: Path(value).absolute() if exists(value) else None)


def _verify_flags(value: str) -> str | None:
    names = re.findall(r"\w+", value)
    return ",".join(names) if names and set(names) <= set(ssl.VerifyFlags.__members__) else None


_TEXT = _matching("text", ".+")
_NUMBER = _matching("a whole number", "[0-9]{1,9}")
_SECONDS = _matching("a number of seconds above 0", r"(?=.*[1-9])[0-9]{0,6}\.?[0-9]{1,6}")
_SWITCH = _one_of(
    "true or false",
    dict.fromkeys(("true", "t", "yes", "y", "1"), "true")
    | dict.fromkeys(("false", "f", "no", "n", "0"), "false"),
)
_FILE = _path("a file that exists", os.path.isfile)
_FLAGS = _Option("names of Python's ssl.VerifyFlags", _verify_flags)

# kombu takes these under the same names, but not from a URL.
_TRANSPORT = {
    "client_name": _matching("a name with no spaces", "[!-~]+"),
    "health_check_interval": _NUMBER,
    "max_connections": _matching("a whole number above 0", "[1-9][0-9]{0,8}"),
    "retry_on_timeout": _SWITCH,
    "socket_connect_timeout": _SECONDS,
    "socket_keepalive": _SWITCH,
    "socket_timeout": _SECONDS,
}
_TLS = {
    "ssl_ca_certs": _FILE,
    "ssl_ca_data": _TEXT,
    "ssl_ca_path": _path("a folder that exists", os.path.isdir),
    "ssl_cert_reqs": _one_of(
        "required, optional or none",
        {start + how: how for how in ("required", "optional", "none") for start in ("", "cert_")},
    ),
    "ssl_certfile": _FILE,
    "ssl_check_hostname": _SWITCH,
    "ssl_ciphers": _TEXT,
    "ssl_exclude_verify_flags": _FLAGS,
    "ssl_include_verify_flags": _FLAGS,
    "ssl_keyfile": _FILE,
    "ssl_min_version": _matching("771 (TLS 1.2) or 772 (TLS 1.3)", "77[12]"),
    "ssl_password": _TEXT,
}
_OPTIONS = {
    "db": _NUMBER,
    "password": _TEXT,
    "protocol": _matching("2 or 3", "[23]"),
    "username": _TEXT,
    **_TRANSPORT,
    **_TLS,
}


class Broker(NamedTuple):
    url: str
    tls: dict[str, Any]
    transport_options: dict[str, Any]


def for_redis_py(url: SplitResult) -> str:
    """The same server, with every option checked and the defaults of TLS spelled out."""
    options = _read_options(url.query)
    if url.scheme == "rediss":
        _complete_tls(options)
        _load_tls_files(options)
    elif unused := sorted(options.keys() & _TLS):
        raise BadOptionError(f"scheme is rediss://, since it has the option {unused[0]}")
    # kombu finds these only in their usual places, and would split the URL at a bare semicolon.
    user, password = options.pop("username", ""), options.pop("password", "")
    user = quote(unquote(url.username or "") or user, safe="")
    password = quote(unquote(url.password or "") or password, safe="")
    credentials = f"{user}:{password}@" if user or password else ""
    host = url.netloc.rpartition("@")[2]
    path = f"/{options.pop('db')}" if "db" in options else url.path
    return SplitResult(url.scheme, credentials + host, path, urlencode(options), "").geturl()


def for_celery(url: str) -> Broker:
    """Takes what `for_redis_py` gave. With no URL, tasks run in the process that sends them."""
    if not url:
        return Broker("memory://localhost/", {}, {})
    options = parse_url(url)  # type: ignore[no-untyped-call]
    return Broker(
        urlsplit(url)._replace(query="").geturl(),
        {name: options[name] for name in _TLS if name in options},
        {name: options[name] for name in _TRANSPORT if name in options},
    )


def _read_options(query: str) -> dict[str, str]:
    options: dict[str, str] = {}
    for name, typed in parse_qsl(query, keep_blank_values=True):
        if name not in _OPTIONS:
            if "@" in query or not re.fullmatch(r"[\w-]+", name):
                raise BadOptionError("options are known ones, and whose password has %3F for any ?")
            raise BadOptionError(f"options are among {', '.join(sorted(_OPTIONS))}; not {name}")
        if not typed:
            continue  # Both clients pass over it.
        if (value := _OPTIONS[name].read(typed)) is None:
            raise BadOptionError(f"option {name} is {_OPTIONS[name].expected}")
        if options.setdefault(name, str(value)) != str(value):
            raise BadOptionError(f"option {name} has one value")
    return options


def _complete_tls(options: dict[str, str]) -> None:
    verifies = options.setdefault("ssl_cert_reqs", "required") != "none"
    if options.setdefault("ssl_check_hostname", str(verifies).lower()) == "true" and not verifies:
        raise BadOptionError("option ssl_check_hostname is false, since ssl_cert_reqs is none")
    if "ssl_keyfile" in options and "ssl_certfile" not in options:
        raise BadOptionError("option ssl_keyfile comes with ssl_certfile")
    # The channel layer's connections were the last to learn some of them.
    known = inspect.signature(SSLConnection).parameters
    if too_new := sorted((options.keys() & _TLS) - known.keys()):
        raise BadOptionError(f"options suit this release of redis-py, which has no {too_new[0]}")


def _load_tls_files(options: dict[str, str]) -> None:
    """Left to the clients, a bad file would look like a Redis that is away."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # With no password at all, OpenSSL would ask for one on the terminal.
    key, password = options.get("ssl_keyfile"), options.get("ssl_password", "")
    trials = {
        "ssl_ca_certs": _Option(
            "a readable file of PEM certificates", context.load_verify_locations
        ),
        "ssl_ca_data": _Option(
            "PEM certificates, with %2B for each +",
            lambda text: context.load_verify_locations(cadata=text),
        ),
        "ssl_certfile": _Option(
            "a readable PEM certificate that matches ssl_keyfile and any ssl_password",
            lambda file: context.load_cert_chain(file, key, password),
        ),
        "ssl_ciphers": _Option("a list of OpenSSL's ciphers", context.set_ciphers),
    }
    for name, trial in trials.items():
        try:
            if name in options:
                trial.read(options[name])
        except (OSError, TypeError, ValueError):
            raise BadOptionError(f"option {name} is {trial.expected}") from None
