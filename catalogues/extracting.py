"""Find every message in the source. Django's `makemessages` would need the gettext programs."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("config", "frontend", "games", "solvers")
DOMAINS = ("django", "djangojs")

# Babel passes over some calls in a script without a word, so they are counted.
_SCRIPT_CALL = re.compile(r"(?<!function )\b[np]?gettext\(")
_KEYWORDS = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop")),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ((1, "c"), 2, 3)),
}


def source_files(pattern: str) -> Iterator[Path]:
    for package in PACKAGES:
        yield from sorted(path for path in (ROOT / package).glob(pattern) if path.is_file())


def messages_in_source(domain: str) -> Catalog:
    found = Catalog(domain=domain)
    for path, method, code in _sources(domain):
        messages = extract(
            method,
            BytesIO(code.encode()),
            _KEYWORDS,
            comment_tags=["Translators:"],
            options={"parse_template_string": True, "jsx": False},
        )
        calls = list(messages)
        if method == "javascript" and len(calls) < len(_SCRIPT_CALL.findall(code)):
            raise ValueError(f"{path} has a message that is no literal, or is in another's call.")
        # No line numbers are kept, or nearly every edit would change every catalogue.
        place = (path.relative_to(ROOT).as_posix(), None)
        for _line, message, comments, context in calls:
            found.add(message, locations=[place], auto_comments=comments, context=context)  # type: ignore[list-item]
    return found


def _sources(domain: str) -> Iterator[tuple[Path, str, str]]:
    if domain == "djangojs":
        for path in source_files("**/static/**/*.js"):
            yield path, "javascript", path.read_text(encoding="utf-8")
        return
    for path in source_files("**/*.py"):
        if "gettext" in (code := path.read_text(encoding="utf-8")):
            yield path, "python", code
    for path in source_files("**/templates/**/*"):
        calls = templatize(path.read_text(encoding="utf-8"), origin=str(path))
        # The calls keep the template's indentation, which Python's tokenizer would refuse.
        yield path, "python", "\n".join(line.lstrip() for line in calls.splitlines())
