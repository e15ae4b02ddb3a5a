"""Why a run was held, or a player stands out. A reason is stored as a code and its figures."""

from typing import Any, NamedTuple

_SENTENCES = {
    "taps": "{sentence}",
    "quick": (
        "Solved {count} puzzles at least {times} times as quickly as new players do:"
        " in {seconds:.1f}\xa0s, where they take about {usual_seconds:,}\xa0s."
    ),
    "no_pause": (
        "Solved {count} puzzles, many of them hard, without once pausing for {pause:.1f} s to look."
    ),
    "rare": (
        "Few people play this well. On puzzles {first} to {last}, a new player at that pace would"
        " slip about {expected} times, against {slips} here."
    ),
    "repeat": "It beat an earlier run on the same set in the same browser.",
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


class Reason(NamedTuple):
    code: str
    figures: dict[str, Any]

    def __str__(self) -> str:
        return _SENTENCES[self.code].format(**self.figures)
