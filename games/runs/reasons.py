"""Why the site held or cleared a run. A reason is stored as a code and its figures."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.formats import number_format

from solvers.language import gettext, gettext_noop, ngettext

_WITHOUT_FIGURES = {
    "repeat": gettext_noop("It beat an earlier run on the same set in the same browser."),
    "invitation": gettext_noop("One of today’s best runs. Confirm it with a few fresh puzzles."),
    "event_invitation": gettext_noop(
        "One of this event’s best runs. Confirm it with a few fresh puzzles."
    ),
    "confirmed": gettext_noop("Confirmed on fresh puzzles."),
    "vouched": gettext_noop("A moderator vouches for this player."),
    "shown_before": gettext_noop("This player has shown such play before."),
}

_FOR_STAFF = {
    "even_thinking": (
        "Over {days} dailies, they thought hardly longer about hard puzzles than about easy ones."
        " People take about {times:.1f} times as long."
    ),
    "above_fresh_play": (
        "In {days} dailies they slipped {times:.1f} times less often than on fresh sets,"
        " pace for pace."
    ),
    "shared_browser": (
        "On {days} days, the daily had been begun in their browser already."
        " Identities that did so: {players}."
    ),
}

# Earlier releases stored these sentences, so they stay as they are when a message is reworded.
_AS_ONCE_STORED = {
    "taps": (
        r"Solved faster than a person can look and tap: (?P<suspect>\d+) of (?P<count>\d+) puzzles,"
        r" (?P<moves>\d+) moves in (?P<seconds>\d+\.\d\d) s\."
    ),
    "quick": (
        r"Solved (?P<count>\d+) puzzles at least (?P<times>\d+) times as quickly as new players do:"
        r" in (?P<seconds>\d+\.\d)\ss, where they take about (?P<usual_seconds>[\d,]+)\ss\."
    ),
    "no_pause": (
        r"Solved (?P<count>\d+) puzzles, many of them hard,"
        r" without once pausing for (?P<pause>\d+\.\d) s to look\."
    ),
    "invitation": r"One of today’s best runs\. Confirm it with a few fresh puzzles\.",
    "event_invitation": r"One of this event’s best runs\. Confirm it with a few fresh puzzles\.",
    "confirmed": r"Confirmed on fresh puzzles\.",
    "vouched": r"A moderator vouches for this player\.",
    "shown_before": r"This player has shown such play before\.",
}

# A judge's own words share the column. They are stored trimmed, so they never start with a space.
_CODED = " "


class Reason(NamedTuple):
    code: str
    figures: dict[str, Any]

    @property
    def stored(self) -> str:
        """As `Run.verdict_reason` holds it."""
        return _CODED + json.dumps(self, sort_keys=True)

    def __str__(self) -> str:
        """In the active language, unless only staff read it."""
        if "sentence" in self.figures:  # A hold of an earlier release.
            return in_words(self.figures["sentence"])
        if self.code in _FOR_STAFF:
            return _FOR_STAFF[self.code].format(**self.figures)
        if self.code in _WITHOUT_FIGURES:
            return gettext(_WITHOUT_FIGURES[self.code])
        return _WITH_FIGURES[self.code](self.figures)


def in_words(stored: str) -> str:
    """A run's stored reason in the active language. Whatever a judge typed comes back as it is."""
    with suppress(ArithmeticError, LookupError, TypeError, ValueError):
        if stored.startswith(_CODED):
            return str(Reason(*json.loads(stored)))
        for code, pattern in _AS_ONCE_STORED.items():
            if found := re.fullmatch(pattern, stored):
                figures = found.groupdict().items()
                return str(Reason(code, {k: json.loads(v.replace(",", "")) for k, v in figures}))
    return stored


def _taps(figures: dict[str, Any]) -> str:
    count = figures["moves"]
    moves = ngettext("%(count)s move", "%(count)s moves", count) % {"count": count}
    # Translators: %(moves)s is such as "4 moves".
    return ngettext(
        "Solved faster than a person can look and tap: %(suspect)s of %(count)s puzzles,"
        " %(moves)s in %(seconds)s s.",
        "Solved faster than a person can look and tap: %(suspect)s of %(count)s puzzles,"
        " %(moves)s in %(seconds)s s.",
        figures["count"],
    ) % {**figures, "moves": moves, "seconds": _number(figures["seconds"], 2)}


def _quick(figures: dict[str, Any]) -> str:
    seconds = _number(figures["seconds"], 1)
    usual_seconds = _number(figures["usual_seconds"], 0, grouped=True)
    # Translators: %(times)s is 14 or 24.
    return ngettext(
        "Solved %(count)s puzzle at least %(times)s times as quickly as new players do:"
        " in %(seconds)s\u00a0s, where they take about %(usual_seconds)s\u00a0s.",
        "Solved %(count)s puzzles at least %(times)s times as quickly as new players do:"
        " in %(seconds)s\u00a0s, where they take about %(usual_seconds)s\u00a0s.",
        figures["count"],
    ) % {**figures, "seconds": seconds, "usual_seconds": usual_seconds}


def _no_pause(figures: dict[str, Any]) -> str:
    return ngettext(
        "Solved %(count)s puzzles, many of them hard, without once pausing for %(seconds)s s"
        " to look.",
        "Solved %(count)s puzzles, many of them hard, without once pausing for %(seconds)s s"
        " to look.",
        figures["count"],
    ) % {**figures, "seconds": _number(figures["pause"], 1)}


def _rare(figures: dict[str, Any]) -> str:
    # Translators: To slip is to make a move that is not a best one.
    return ngettext(
        "Few people play this well. On puzzles %(first)s to %(last)s, a new player at that pace"
        " would slip about %(count)s times, against %(slips)s here.",
        "Few people play this well. On puzzles %(first)s to %(last)s, a new player at that pace"
        " would slip about %(count)s times, against %(slips)s here.",
        figures["expected"],
    ) % {**figures, "count": figures["expected"]}


_WITH_FIGURES = {"taps": _taps, "quick": _quick, "no_pause": _no_pause, "rare": _rare}


def _number(value: float, decimals: int, *, grouped: bool = False) -> str:
    if not settings.configured:  # The pace check can be called with no site.
        return f"{value:{',' if grouped else ''}.{decimals}f}"
    return number_format(f"{value:.{decimals}f}", force_grouping=grouped)
