"""Reads a day's leaderboard and runs, which an honest site may change while they are read."""

import time
from typing import NamedTuple, Never, TextIO

import msgspec
from tqdm import tqdm

from games.audit.leaderboard import check_leaderboard
from games.audit.records import Check, ExportedRun, Published, PublishedDay, Row, noun_of, read
from games.audit.runs import Replayer, check_hours
from games.audit.server import Server, checked
from games.engine.rules import Rules

ATTEMPTS = 3
LEADERBOARD_AGE_SECONDS = 2


class Leaderboard(NamedTuple):
    size: int
    rows: list[Row]


class _Counted(msgspec.Struct):
    count: int


def check_results(
    server: Server, rules: Rules, day: Published, progress: TextIO | None
) -> tuple[Check, Check]:
    """The checks of the runs and of the leaderboard.

    A ban, a rename or a deletion between the two reads looks like a lie. So a mismatch counts
    only if the leaderboard is the same afterwards as before.
    """
    route, _ = _routes(rules, day)
    published = _read_leaderboard(server, route, progress)
    for _ in range(ATTEMPTS):
        runs, leaderboard = _compare(server, rules, day, published, progress)
        if not leaderboard.problems:
            return runs, leaderboard
        time.sleep(LEADERBOARD_AGE_SECONDS)
        before, published = published, _read_leaderboard(server, route, progress)
        if published == before:
            return runs, leaderboard
    leaderboard.problems.append("The leaderboard changed each time that it was read.")
    return runs, leaderboard


def _compare(
    server: Server, rules: Rules, day: Published, published: Leaderboard, progress: TextIO | None
) -> tuple[Check, Check]:
    size, rows = published
    _, route = _routes(rules, day)
    replayer = Replayer(rules, day)
    problems = list(check_hours(day))
    with _bar("Replaying runs", len(rows), progress) as bar:
        for page in server.pages(route):
            for run in page["results"]:
                problems += replayer.check(read(ExportedRun, run, "a run"))
                bar.update()
    runs = Check("runs", f"{len(replayer.results):,} replayed", problems)

    problems = list(check_leaderboard(rules, size, rows, replayer.results))
    noun = noun_of(day)
    if day.void and rows:
        problems.append(f"The {noun} is void, yet its leaderboard has rows.")
    subject = f"the {noun} is void, so nobody ranks" if day.void else f"{len(rows):,} rows rebuilt"
    return runs, Check("leaderboard", subject, problems)


def _routes(rules: Rules, day: Published) -> tuple[str, str]:
    """Those of the leaderboard and of the runs."""
    if isinstance(day, PublishedDay):
        return f"leaderboards/{rules.name}/{day.day}", f"games/{rules.name}/days/{day.day}/runs"
    return f"events/{day.id}/leaderboard", f"events/{day.id}/runs"


def _read_leaderboard(server: Server, route: str, progress: TextIO | None) -> Leaderboard:
    size, rows = 0, []
    with _bar("Reading the leaderboard", None, progress) as bar:
        for page in server.pages(route, "limit=200"):
            size = checked(page, _Counted, "The server sent a leaderboard with no count").count
            rows += [read(Row, row, "a leaderboard row") for row in page["results"]]
            bar.update(len(page["results"]))
            if len(rows) > size:
                break
    return Leaderboard(size, rows)


def _bar(title: str, total: int | None, stream: TextIO | None) -> "tqdm[Never]":
    return tqdm(desc=title, total=total, unit="", file=stream, disable=not stream, leave=False)
