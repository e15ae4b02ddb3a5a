"""A made-up language: English with no ASCII letter, a third longer, laid out right to left."""

import re
from pathlib import Path

import django
from babel.messages import Catalog
from babel.messages.mofile import read_mo

from catalogues.extracting import DOMAINS
from catalogues.files import compiled, read_catalogue

CODE = "xa"

_LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áþçðéƒĝĥíĵķĺɱñóƥɋŕšţúʋŵẋýžÁßÇÐÉƑĜĤÍĴĶĹḾÑÓÞǪŔŠŢÚṼŴẊÝŽ",
)
_KEPT = re.compile(r"(%\(\w+\)[sdr]|%[sdr]|\{\w*\}|</?\w[^<>]*>|&\w+;)")
_DJANGOS_OWN = ("conf", "contrib/auth", "contrib/humanize")


def disguised(english):
    parts = _KEPT.split(english)
    parts[::2] = [re.sub("[aeiou]", r"\g<0>\g<0>", part).translate(_LETTERS) for part in parts[::2]]
    return "".join(parts)


def write_catalogues(folder):
    """From German's list of messages, so that one which no catalogue has stays English."""
    (target := folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    for domain in DOMAINS:
        pseudo = Catalog(fuzzy=False)
        for message in (
            *(_djangos_messages() if domain == "django" else ()),
            *read_catalogue("de", domain),
        ):
            if message.id:
                forms = tuple(map(disguised, message.id)) if message.pluralizable else None
                context = (
                    message.context.decode()
                    if isinstance(message.context, bytes)
                    else message.context
                )
                pseudo.delete(message.id[0] if forms else message.id, context)
                pseudo.add(message.id, forms or disguised(message.id), context=context)
        (target / f"{domain}.mo").write_bytes(compiled(pseudo))


def _djangos_messages():
    for app in _DJANGOS_OWN:
        path = Path(django.__file__).parent / app / "locale/de/LC_MESSAGES/django.mo"
        with path.open("rb") as file:
            yield from read_mo(file)
