"""The audit of one day, check by check."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple, Never, TextIO

from tqdm import tqdm

from games.audit import puzzles
from games.audit.leaderboard import check_leaderboard
from games.audit.records import ExportedRun, PublishedDay, Row, read
from games.audit.runs import Replayer
from games.audit.server import AuditError, Server
from games.rules import Rules


class Check(NamedTuple):
    name: str
    subject: str
    """What was looked at, in a few words."""
    problems: list[str]


def audit_day(
    server: Server, rules: Rules, on: date, noted: str | None, progress: TextIO | None
) -> Iterator[Check]:
    """Each check as it is done. Raises AuditError if the server's answers leave no way on."""
    route = f"games/{rules.name}/days/{on}"
    day = _read_day(server, route, on)
    puzzles.require_playable(rules, day)

    yield Check("commitment", day.commitment, list(puzzles.check_commitment(day, noted)))
    if day.curated:
        yield Check("generator", "none to check, as the set is curated", [])
    else:
        yield Check("generator", f"{day.generator}", list(puzzles.check_generation(rules, day)))
    yield Check("pars", f"{len(day.puzzles)} solved again", list(puzzles.check_pars(rules, day)))

    count, rows = _read_leaderboard(server, f"leaderboards/{rules.name}/{on}", progress)
    replayer = Replayer(rules, day)
    problems: list[str] = []
    with _bar("Replaying runs", len(rows), progress) as bar:
        for page in server.pages(f"{route}/runs"):
            for run in page["results"]:
                problems += replayer.check(read(ExportedRun, run, "a run"))
                bar.update()
    yield Check("runs", f"{len(replayer.results):,} replayed", problems)

    problems = list(check_leaderboard(rules, count, rows, replayer.results))
    if day.void and rows:
        problems.append("The day is void, yet its leaderboard has rows.")
    subject = "the day is void, so nobody ranks" if day.void else f"{len(rows):,} rows rebuilt"
    yield Check("leaderboard", subject, problems)


def _read_day(server: Server, route: str, on: date) -> PublishedDay:
    answer = server.get(route)
    if answer.get("closed") is False:
        raise AuditError(
            f"{on} has not closed yet. Audit it after {answer.get('closes_at')}, "
            f"with --commitment {answer.get('commitment')}"
        )
    day = read(PublishedDay, answer, "a day")
    if day.day != on.isoformat():
        raise AuditError(f"Asked for {on}, the server sent the day {day.day}.")
    return day


def _read_leaderboard(server: Server, route: str, progress: TextIO | None) -> tuple[int, list[Row]]:
    count, rows = 0, []
    with _bar("Reading the leaderboard", None, progress) as bar:
        for page in server.pages(route, "limit=200"):
            if type(page.get("count")) is not int:
                raise AuditError("The server sent a leaderboard with no count.")
            count = page["count"]
            rows += [read(Row, row, "a leaderboard row") for row in page["results"]]
            bar.update(len(page["results"]))
            if len(rows) > count:
                break
    return count, rows


def _bar(title: str, total: int | None, stream: TextIO | None) -> "tqdm[Never]":
    return tqdm(desc=title, total=total, unit="", file=stream, disable=not stream, leave=False)
