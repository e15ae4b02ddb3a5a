from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple, TypeAlias


class Verdict(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "warning"
    BROKEN = "BROKEN"


class Finding(NamedTuple):
    verdict: Verdict
    seen: str
    advice: str = ""


Check: TypeAlias = Callable[[], Iterator[Finding]]


def ok(seen: str) -> Finding:
    return Finding(Verdict.OK, seen)


def skipped(why: str, advice: str = "") -> Finding:
    return Finding(Verdict.SKIPPED, why, advice)


def warning(seen: str, advice: str) -> Finding:
    return Finding(Verdict.WARNING, seen, advice)


def broken(seen: str, advice: str) -> Finding:
    return Finding(Verdict.BROKEN, seen, advice)
