"""The audit of one day, check by check."""

from collections.abc import Iterator
from datetime import date
from typing import TextIO

from games.audit import puzzles
from games.audit.records import Check, PublishedDay, read
from games.audit.results import check_results
from games.audit.server import AuditError, Server
from games.engine.rules import Rules


def audit_day(
    server: Server, rules: Rules, on: date, noted: str | None, progress: TextIO | None
) -> Iterator[Check]:
    """Each check as it is done. Raises AuditError if the server's answers leave no way on."""
    day = _read_day(server, rules, on)
    puzzles.require_playable(rules, day)

    yield Check("commitment", day.commitment, list(puzzles.check_commitment(day, noted)))
    if day.curated:
        yield Check("generator", "none to check, as the set is curated", [])
    else:
        yield Check("generator", f"{day.generator}", list(puzzles.check_generation(rules, day)))
    yield Check("pars", f"{len(day.puzzles)} solved again", list(puzzles.check_pars(rules, day)))

    yield from check_results(server, rules, day, progress)


def _read_day(server: Server, rules: Rules, on: date) -> PublishedDay:
    answer = server.get(f"games/{rules.name}/days/{on}")
    if answer.get("closed") is False:
        raise AuditError(
            f"{on} has not closed yet. Audit it after {answer.get('closes_at')}, "
            f"with --commitment {answer.get('commitment')}"
        )
    day = read(PublishedDay, answer, "a day")
    if day.day != on.isoformat():
        raise AuditError(f"Asked for {on}, the server sent the day {day.day}.")
    return day
