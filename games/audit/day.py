"""The audit of one day or event, check by check."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any, TextIO

from games.audit import puzzles
from games.audit.records import Check, Published, PublishedDay, PublishedEvent, read
from games.audit.results import check_results
from games.audit.server import AuditError, Server
from games.engine.rules import GAMES, Rules
from games.engine.rules.base import NO_CLOCK


def audit_day(
    server: Server, rules: Rules, on: date, noted: str | None, progress: TextIO | None
) -> Iterator[Check]:
    """Each check as it is done. Raises AuditError if the server's answers leave no way on."""
    day = read(PublishedDay, _closed(server, f"games/{rules.name}/days/{on}", str(on)), "a day")
    if day.day != on.isoformat():
        raise AuditError(f"Asked for {on}, the server sent the day {day.day}.")
    yield from _checks(server, rules, day, noted, progress)


def audit_event(
    server: Server, event_id: str, noted: str | None, progress: TextIO | None
) -> Iterator[Check]:
    """The same, for an event of the whole site."""
    if not re.fullmatch("[0-9a-f]+", event_id):
        raise AuditError(f"{event_id!r} is not an event's id, which ends the address of its page.")
    event = read(PublishedEvent, _closed(server, f"events/{event_id}", "The event"), "an event")
    if event.id != event_id:
        raise AuditError(f"Asked for {event_id}, the server sent the event {event.id}.")
    if event.game not in GAMES:
        raise AuditError(f"The event is of {event.game!r}, a game that this release does not have.")
    rules = GAMES[event.game] if event.has_clock else GAMES[event.game].with_clock(NO_CLOCK)
    # An event may be shorter than a day has to be.
    rules = replace(rules, set_sizes=range(1, rules.set_sizes.stop))
    yield from _checks(server, rules, event, noted, progress)


def _checks(
    server: Server, rules: Rules, day: Published, noted: str | None, progress: TextIO | None
) -> Iterator[Check]:
    puzzles.require_playable(rules, day)

    yield Check("commitment", day.commitment, list(puzzles.check_commitment(day, noted)))
    if day.curated:
        yield Check("generator", "none to check, as the set is curated", [])
    else:
        yield Check("generator", f"{day.generator}", list(puzzles.check_generation(rules, day)))
    yield Check("pars", f"{len(day.puzzles)} solved again", list(puzzles.check_pars(rules, day)))

    yield from check_results(server, rules, day, progress)


def _closed(server: Server, route: str, name: str) -> dict[str, Any]:
    answer = server.get(route)
    if answer.get("closed") is False:
        raise AuditError(
            f"{name} has not closed yet. Audit it after {answer.get('closes_at')}, "
            f"with --commitment {answer.get('commitment')}"
        )
    return answer
