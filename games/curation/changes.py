"""A set's latest changes, one for each revision. They explain a stale page, and undo a removal."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.infra.language import isolate
from solvers.puzzle import PuzzleJson

CHANGES_KEPT = 100
_CHANGES_TOLD = 3
_WORDS = {
    "renamed": gettext_noop("The set was renamed “%(title)s”."),
    "removed": gettext_noop("Puzzle %(number)s was removed."),
    "restored": gettext_noop("Puzzle %(number)s was put back."),
    "replaced": gettext_noop("Puzzle %(number)s was changed."),
    "added": gettext_noop("Puzzle %(number)s was added."),
    "reordered": gettext_noop("The puzzles were reordered."),
    "edited": gettext_noop("The set was edited."),
}


class Change(TypedDict):
    kind: str
    number: NotRequired[int]
    puzzle: NotRequired[PuzzleJson]
    title: NotRequired[str]


def change_between(
    old: list[PuzzleJson], new: list[PuzzleJson], earlier: Sequence[Change]
) -> Change:
    """What turned the old puzzles into the new, after the earlier changes."""
    same = 0
    while same < min(len(old), len(new)) and old[same] == new[same]:
        same += 1
    removal = last_removal(earlier)
    if removal and new == restored(old, removal):
        return {"kind": "restored", "number": removal["number"]}
    if len(new) < len(old) and new[same:] == old[same + 1 :]:
        return {"kind": "removed", "number": same + 1, "puzzle": old[same]}
    if len(new) > len(old) == same:
        return {"kind": "added" if len(new) == same + 1 else "padded", "number": len(new)}
    if len(new) == len(old) > same:
        if new[same + 1 :] == old[same + 1 :]:
            return {"kind": "replaced", "number": same + 1}
        if all(puzzle in old for puzzle in new):
            return {"kind": "reordered"}
    return {"kind": "edited"}


def last_removal(changes: Sequence[Change]) -> Change | None:
    """The removal that Undo takes back. Any other change to the puzzles ends the chance."""
    removals: list[Change] = []
    for change in changes:
        if change["kind"] == "removed":
            removals.append(change)
        elif change["kind"] == "restored":
            del removals[-1:]
        elif change["kind"] != "renamed":
            removals.clear()
    return removals[-1] if removals else None


def restored(puzzles: Sequence[PuzzleJson], removal: Change) -> list[PuzzleJson]:
    place = removal["number"] - 1
    return [*puzzles[:place], removal["puzzle"], *puzzles[place:]]


def describe(changes: Sequence[Change]) -> str:
    """A sentence for each of the first changes, in their order."""
    told = [_sentence(change) for change in changes[:_CHANGES_TOLD]]
    if len(changes) > _CHANGES_TOLD:
        told.append(_("More changes followed."))
    return " ".join(told)


def _sentence(change: Change) -> str:
    if change["kind"] == "padded":
        size = change["number"]
        return ngettext(
            "The set was filled up to %(count)s puzzle.",
            "The set was filled up to %(count)s puzzles.",
            size,
        ) % {"count": size}
    return _(_WORDS[change["kind"]]) % {**change, "title": isolate(change.get("title", ""))}
