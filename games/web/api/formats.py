"""JSON in and out, whatever the caller's Accept header says."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import orjson
from django.utils.translation import gettext as _
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from games.errors import BadInputError, TooLargeError

MAX_BODY_BYTES = 64 * 1024
MAX_JSON_DEPTH = 16


def body_too_large(most_bytes: int) -> TooLargeError:
    message = _("A request's body is %(size)s KiB at most.")
    return TooLargeError(message % {"size": most_bytes // 1024})


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        body = stream.read(MAX_BODY_BYTES + 1)
        if len(body) > MAX_BODY_BYTES:
            raise body_too_large(MAX_BODY_BYTES)
        try:
            data = orjson.loads(body)
        except orjson.JSONDecodeError as error:
            raise BadInputError(
                _("The body is not valid JSON: %(cause)s.") % {"cause": error}
            ) from error
        if not isinstance(data, dict):
            raise BadInputError(_("The body must be a JSON object."))
        if _is_deeper(data, MAX_JSON_DEPTH):
            raise BadInputError(
                _("JSON may be nested %(depth)s deep at most.") % {"depth": MAX_JSON_DEPTH}
            )
        return data


def _is_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_is_deeper(child, depth - 1) for child in children)


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else orjson.dumps(data, default=str, option=orjson.OPT_UTC_Z)


class FirstRenderer(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
