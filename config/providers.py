"""Reading OpenID Connect providers from the environment, in the form that allauth takes."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

_PREFIX = "FEWEST_OIDC_"
_NEEDED = ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")
_PARTS = (*_NEEDED, "NAME", "AUTH_METHOD")
_VARIABLE = re.compile(rf"{_PREFIX}([A-Z0-9]+(?:_[A-Z0-9]+)*)_({'|'.join(_PARTS)})")
_AUTH_METHODS = ("client_secret_basic", "client_secret_post")
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def openid_providers() -> list[dict[str, Any]]:
    """One for each ID in the variables FEWEST_OIDC_ID_…. A bad one stops start-up with its name."""
    given: dict[str, dict[str, str]] = defaultdict(dict)
    for variable, value in sorted(os.environ.items()):
        if variable.startswith(_PREFIX) and value.strip():
            if not (match := _VARIABLE.fullmatch(variable)):
                raise SystemExit(
                    f"{variable} is no setting. A provider's are in capitals, like"
                    f" {_PREFIX}SCHOOL_ISSUER, and end in one of {', '.join(_PARTS)}."
                )
            given[match[1]][match[2]] = value.strip()
    return [_provider(key, parts) for key, parts in given.items()]


def _provider(key: str, parts: dict[str, str]) -> dict[str, Any]:
    prefix = f"{_PREFIX}{key}_"
    if missing := [prefix + part for part in _NEEDED if part not in parts]:
        raise SystemExit(f"{' and '.join(missing)} must be set too.")
    if not _is_safe(parts["ISSUER"]):
        raise SystemExit(f"{prefix}ISSUER must be an https URL such as https://login.example.org.")
    if parts.get("AUTH_METHOD") not in (None, *_AUTH_METHODS):
        raise SystemExit(f"{prefix}AUTH_METHOD must be {' or '.join(_AUTH_METHODS)}.")
    return {
        "provider_id": key.lower().replace("_", "-"),
        "name": parts.get("NAME") or key.replace("_", " ").title(),
        "client_id": parts["CLIENT_ID"],
        "secret": parts["CLIENT_SECRET"],
        "settings": {
            "server_url": parts["ISSUER"].rstrip("/"),
            "token_auth_method": parts.get("AUTH_METHOD"),
            "scope": ["openid", "email"],
            "oauth_pkce_enabled": True,
        },
    }


def _is_safe(issuer: str) -> bool:
    """An answer is trusted for having come from the provider over TLS."""
    with suppress(ValueError):
        url = urlsplit(issuer)
        schemes = ("http", "https") if url.hostname in _THIS_COMPUTER else ("https",)
        return url.scheme in schemes and bool(url.hostname) and url.port != 0
    return False
