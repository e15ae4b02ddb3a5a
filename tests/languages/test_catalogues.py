"""Every catalogue is complete, well formed and compiled. `make messages` says the same."""

from functools import cache
from gettext import GNUTranslations
from importlib import import_module
from io import BytesIO

import pytest
from babel.messages import Catalog

from catalogues.checking import faults
from catalogues.extracting import DOMAINS, messages_in_source
from catalogues.files import LOCALE_DIR, compiled, locales, po_path, read_catalogue

pytestmark = pytest.mark.any_storage
source = cache(messages_in_source)


def test_every_message_is_translated_with_its_placeholders_and_compiled():
    wrong = []
    for locale in locales():
        for domain in DOMAINS:
            catalogue, path = read_catalogue(locale, domain), po_path(locale, domain)
            wrong += [f"{locale}: {fault}" for fault in faults(source(domain), catalogue)]
            if entries(compiled(catalogue)) != entries(path.with_suffix(".mo").read_bytes()):
                wrong.append(f"{locale}: {domain}.mo is out of date")
    assert wrong == [], "Run `make messages`."


def entries(mo):
    return {
        key: text for key, text in vars(GNUTranslations(BytesIO(mo)))["_catalog"].items() if key
    }


@pytest.mark.parametrize("locale", locales())
def test_a_language_has_its_glossary_its_date_patterns_and_its_notice(locale):
    def patterns(locale):
        return {
            name
            for name in vars(import_module(f"config.formats.{locale}.formats"))
            if name.isupper()
        }

    assert patterns(locale) >= patterns("en")
    for path in (LOCALE_DIR / locale / "glossary.md", *(po_path(locale, each) for each in DOMAINS)):
        assert "model-made" in path.read_text(encoding="utf-8")[:600]


MOVES = ("%(count)s move by <b>%(player)s</b>", "%(count)s moves by <b>%(player)s</b>")
NAMED, COUNTED = "<b>%(player)s</b>", "%(count)s <b>%(player)s</b>"


@pytest.mark.parametrize(
    ("locale", "english", "translation", "fault"),
    [
        ("de", "Hi %(name)s", None, "is missing"),
        ("de", "Hi %(name)s", "", "is not translated"),
        ("de", "Hi %(name)s", "Hallo", "lacks %(name)s"),
        ("de", "Hi %(name)s", "%(name)s %(Name)s", "has the unknown %(Name)s"),
        ("de", "Hi %(name)s", "100 % %(name)s", "has a % that is no placeholder"),
        ("de", "Hi %(name)s", '"%(name)s"', 'has <, > or a straight "'),
        ("de", "<b>Hi</b>", "<b>Hallo", "has other HTML tags"),
        ("de", MOVES, (COUNTED, ""), "is not translated"),
        ("de", MOVES, (COUNTED, NAMED), "lacks %(count)s"),
        ("de", MOVES, ("%(count)s <b></b>", COUNTED), "lacks %(player)s"),
        ("ja", MOVES, (NAMED,), "lacks %(count)s"),
        ("ar", MOVES, (COUNTED, COUNTED), "has 2 plural forms"),
        ("ar", MOVES, (NAMED, NAMED, NAMED, COUNTED, COUNTED, COUNTED), None),
    ],
)
def test_the_check_names_each_fault(locale, english, translation, fault):
    wanted, catalogue = Catalog(), Catalog(locale)
    wanted.add(english)
    if translation is not None:
        catalogue.add(english, translation)
    found = list(faults(wanted, catalogue))
    assert [fault in each for each in found] == ([True] if fault else [])
