"""All that the site holds about one player, for them to download."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import orjson
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.signals import data_wanted
from games.infra.signals import ask

Sections: TypeAlias = dict[str, Iterable[dict[str, Any]]]

_CHUNK_BYTES = 64 * 1024


def section(rows: QuerySet[Any], *fields: str) -> Iterator[dict[str, Any]]:
    """These fields of the rows, for a receiver of `data_wanted`. They are read when needed."""
    names = [field.rpartition("__")[2] for field in fields]
    for values in rows.values_list(*fields):
        yield dict(zip(names, values, strict=True))


def export_account(player: Player) -> dict[str, Any]:
    return {
        "exported_at": timezone.now(),
        "name": player.name,
        "guest": player.is_guest,
        "private": player.is_private,
        "staff": player.is_staff,
        "vouched_for": player.is_vouched_for,
        "email": player.email,
        "language": player.language,
        "created_at": player.created_at,
        "last_sign_in": player.last_login,
    }


def export_sections(player: Player) -> Sections:
    answers = ask(data_wanted, Player, player=player)
    return {heading: rows for sections in answers for heading, rows in sections.items()}


def export_json(player: Player) -> Iterator[bytes]:
    """One JSON object with a row a line, in chunks, so that it is never whole in memory."""
    chunk = bytearray()
    for piece in _pieces(player):
        chunk += piece
        if len(chunk) >= _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def _pieces(player: Player) -> Iterator[bytes]:
    yield _json(export_account(player)).removesuffix(b"}")
    for heading, rows in export_sections(player).items():
        yield b",\n%b:[" % _json(heading)
        for index, row in enumerate(rows):
            yield (b",\n" if index else b"\n") + _json(row)
        yield b"]"
    yield b"}\n"


def _json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_UTC_Z)
