"""Static files, served compressed from where they are installed, with no collecting step.

Pages ask for `/static/VERSION/name`, which browsers may keep for good. With the version in the
folder and not in each name, the relative imports of ES modules need no rewriting.
With DEBUG on, files are found and read at every request, and browsers must ask each time.
"""

import asyncio
import gzip
import hashlib
import mimetypes
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import brotli
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpResponse, HttpResponseNotModified
from django.utils.encoding import filepath_to_uri

# Python's own table, because a system's may call a script plain text.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("font/woff2", ".woff2")


class Asset(NamedTuple):
    content_type: str
    etag: str
    plain: bytes
    gzipped: bytes
    brotli: bytes | None = None
    """Browsers take this only over HTTPS."""


_loaded: dict[str, Asset] = {}


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{self.base_url}{version()}/{filepath_to_uri(name)}"


@cache
def version() -> str:
    if settings.DEBUG:
        return "dev"  # Not a digest, under which a browser may already keep the files for good.
    digest = hashlib.sha256()
    for name, path in sorted(_paths().items()):
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


async def static_response(scope: Any) -> HttpResponse | None:
    """The answer to a request for a static file, or None if it asks for anything else."""
    if not scope["path"].startswith(settings.STATIC_URL) or scope["method"] not in ("GET", "HEAD"):
        return None
    wanted = scope["path"].removeprefix(settings.STATIC_URL)
    paths = _find_paths() if settings.DEBUG else _paths()
    # Another version is answered too, for a page that stayed open during an upgrade.
    name = wanted if wanted in paths else wanted.partition("/")[2]
    if name not in paths:
        return None
    if settings.DEBUG or name not in _loaded:
        _loaded[name] = await asyncio.to_thread(_load, paths[name])
    response = _negotiate(_loaded[name], dict(scope["headers"]))
    is_current = not settings.DEBUG and wanted == f"{version()}/{name}"
    response["Cache-Control"] = "public, max-age=31536000, immutable" if is_current else "no-cache"
    return response


def _negotiate(asset: Asset, headers: dict[bytes, bytes]) -> HttpResponse:
    common = {"ETag": asset.etag, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    if asset.etag.encode() in headers.get(b"if-none-match", b""):
        return HttpResponseNotModified(headers=common)
    body = asset.plain
    accepted = headers.get(b"accept-encoding", b"")
    for encoding, packed in (("br", asset.brotli), ("gzip", asset.gzipped)):
        if packed and encoding.encode() in accepted and len(packed) < len(body):
            body, common["Content-Encoding"] = packed, encoding
    return HttpResponse(body, asset.content_type, headers={**common, "Content-Length": len(body)})


def _load(path: Path) -> Asset:
    plain = path.read_bytes()
    content_type = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
    if content_type.startswith("text/"):
        content_type += "; charset=utf-8"
    etag = f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'
    return Asset(content_type, etag, plain, gzip.compress(plain, mtime=0), brotli.compress(plain))


@cache
def _paths() -> dict[str, Path]:
    return _find_paths()


def _find_paths() -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            paths.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return paths
