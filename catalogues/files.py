"""Reading and writing a language's catalogues."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import to_locale

from catalogues.extracting import ROOT

LOCALE_DIR = ROOT / "frontend" / "locale"

_NOTICE = """\
# Fewest in {language}.
# This translation is model-made, and has not been reviewed by a native speaker.
# It follows ../glossary.md. docs/languages.md says how to correct it."""


def locales() -> list[str]:
    return [to_locale(code) for code, _ in settings.LANGUAGES if code != "en"]


def po_path(locale: str, domain: str) -> Path:
    return LOCALE_DIR / locale / "LC_MESSAGES" / f"{domain}.po"


def read_catalogue(locale: str, domain: str) -> Catalog:
    """A language that has no file yet gets an empty catalogue, with its plural rules."""
    path = po_path(locale, domain)
    if path.exists():
        with path.open("rb") as file:
            return read_po(file, domain=domain, abort_invalid=True)
    catalogue = Catalog(
        locale, domain, project="Fewest", version="1", fuzzy=False, msgid_bugs_address=" "
    )
    catalogue.last_translator = catalogue.language_team = "None"
    catalogue.revision_date = catalogue.creation_date
    catalogue.header_comment = _NOTICE.format(language=catalogue.locale.english_name)  # type: ignore[union-attr]
    return catalogue


def write_catalogue(locale: str, domain: str, catalogue: Catalog) -> None:
    """The compiled file is committed too, so that no install has to build it."""
    path = po_path(locale, domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()
