"""gettext for code that runs without Django. It speaks English until it is given a translator."""

from collections.abc import Iterable
from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


_translator: Translator = NullTranslations()


def translate_with(translator: Translator) -> Translator:
    """The site passes `django.utils.translation`, which knows each request's language.

    Returns the translator that it replaces.
    """
    global _translator
    previous, _translator = _translator, translator
    return previous


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translator.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _translator.pgettext(context, message)


def gettext_noop(message: str) -> str:
    """Marks a constant for the catalogues. It stays English until it is passed to `gettext`."""
    return message


def joined(items: Iterable[str]) -> str:
    """A list inside a sentence, with the language's own comma."""
    return pgettext("between the items of a list", ", ").join(items)
