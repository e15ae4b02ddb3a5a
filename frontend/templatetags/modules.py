"""Native modules load one level of imports a round trip, unless the page names them all first."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def preload_modules(*entries: str) -> SafeString:
    """Preload links for these static modules and everything that they import."""
    if settings.DEBUG:
        _imports_of.cache_clear()  # A script may have been edited since the last page.
    paths = list(entries)
    for path in paths:
        paths.extend(imported for imported in _imports_of(path) if imported not in paths)
    links = ((static(path),) for path in paths)
    return format_html_join("\n", '<link rel="modulepreload" href="{}">', links)


@cache
def _imports_of(path: str) -> list[str]:
    found = finders.find(path)
    source = Path(found).read_text(encoding="utf-8") if found else ""
    folder = posixpath.dirname(path)
    return [posixpath.normpath(f"{folder}/{name}") for name in _IMPORT.findall(source)]
