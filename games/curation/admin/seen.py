"""The versions that a curator's form carries, beside the one in `parts/seen.html`."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.http import HttpRequest


def pack_versions(versions: Mapping[Any, object]) -> str:
    """Many versions as one field, for a form that lets the curator choose what it acts on."""
    return urlencode(versions)


def seen_versions(request: HttpRequest, field: str) -> dict[str, str] | None:
    return dict(parse_qsl(request.POST[field])) if field in request.POST else None
