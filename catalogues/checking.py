"""What can be wrong with a translation, short of its meaning."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from gettext import c2py

from babel.messages import Catalog, Message

_PLACEHOLDER = re.compile(r"%\(\w+\)s")
_TAG = re.compile(r"</?\w[^<>]*>")
# A template takes a translation for HTML, also inside an attribute.
_UNSAFE = re.compile(r'[<>"]')


def faults(source: Catalog, catalogue: Catalog) -> Iterator[str]:
    for wanted in source:
        if wanted.id:
            found = catalogue.get(_forms(wanted.id)[0], wanted.context)
            for fault in _faults_of(wanted, found, catalogue):
                yield f"{_forms(wanted.id)[0]!r} {fault}"
    for kept in catalogue:
        if kept.id and not source.get(_forms(kept.id)[0], kept.context):
            yield f"{_forms(kept.id)[0]!r} is no longer in the source"


def _faults_of(wanted: Message, found: Message | None, catalogue: Catalog) -> Iterator[str]:
    if found is None or _forms(found.id) != _forms(wanted.id):
        yield "is missing"
        return
    english, forms = _forms(wanted.id)[-1], _forms(found.string or "")
    if found.fuzzy or not all(forms):
        yield "is not translated"
        return
    if len(forms) != (catalogue.num_plurals if wanted.pluralizable else 1):
        yield f"has {len(forms)} plural forms"
        return
    for index, form in enumerate(forms):
        # A form such as Arabic's dual says its number without a figure.
        is_exact = wanted.pluralizable and index in _forms_of_one_number(catalogue.plural_expr)
        yield from _differences(english, form, omissible={"%(count)s"} if is_exact else set())
        if catalogue.domain == "djangojs":
            if "%%" in form:
                yield "has %%, which a script shows as it is: write %"
        elif "%" in _without_formats(form):
            yield "has a % that is no placeholder: write %%"


def _without_formats(text: str) -> str:
    return re.sub(r"%%|%\(\w+\)s", "", text)


def _differences(english: str, form: str, omissible: set[str]) -> Iterator[str]:
    wanted, found = set(_PLACEHOLDER.findall(english)), set(_PLACEHOLDER.findall(form))
    if found - wanted:
        yield f"has the unknown {', '.join(sorted(found - wanted))}"
    if lacking := wanted - found - omissible:
        yield f"lacks {', '.join(sorted(lacking))}"
    if Counter(_TAG.findall(english)) != Counter(_TAG.findall(form)):
        yield "has other HTML tags"
    elif set(_UNSAFE.findall(_TAG.sub("", form))) - set(_TAG.sub("", english)):
        yield "has <, > or a straight \": use the language's own quotation marks"


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


@cache
def _forms_of_one_number(plural_expr: str) -> set[int]:
    uses = Counter(map(c2py(plural_expr), range(120)))
    return {index for index, count in uses.items() if count == 1}
