"""Links as people pass them on."""

import regex
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes

from games.web.middleware import GetResponse

# No name, code or id ends in any punctuation but these two. `(?r)` searches from the end.
_STRAY_END = regex.compile(r"(?r)[[\p{P}\p{Z}\p{Cf}>|~`]--[_\-]]+\Z", regex.VERSION1)


def forgive_link_ends(get_response: GetResponse) -> GetResponse:
    """Lead past a last slash, or the punctuation that a chat app took for part of a link."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD") and (path := _meant_path(request.path)):
            query = request.META.get("QUERY_STRING")
            address = escape_leading_slashes(escape_uri_path(path))
            return HttpResponseRedirect(f"{address}?{query}" if query else address)
        return get_response(request)

    return middleware


def _meant_path(path: str) -> str | None:
    if path == "/" or path.startswith("/api/") or not (end := _STRAY_END.search(path)):
        return None
    if end[0] == "/" and is_valid_path(path):
        return None  # The admin's pages do end in a slash.
    bare = path[: end.start()]
    meant = (f"{bare}/", bare) if end[0].startswith("/") else (bare, f"{bare}/")
    return next(filter(is_valid_path, meant), None)
