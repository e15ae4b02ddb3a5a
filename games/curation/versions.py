"""The versions that pages show of sets and days, and what to say when one is out of date."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.curation.changes import Change, describe
from games.curation.models import Draft
from games.curation.secret_sets import fingerprint
from games.dailies.models import Day
from games.infra.language import isolate
from games.web.versions import require_unchanged


def changes_since(draft: Draft, seen: object) -> list[Change]:
    """The changes after that revision, or none if the set does not remember them all."""
    kept: list[Change] = draft.changes
    for count in range(1, len(kept) + 1):
        if str(seen) == str(draft.revision - count):
            return kept[-count:]
    return []


def require_set_unchanged(draft: Draft, seen: object) -> None:
    changed = _("The set “%(title)s” has changed since that page was loaded.")
    sentences = [changed % {"title": isolate(draft)}, describe(changes_since(draft, seen))]
    require_unchanged(seen, draft.revision, " ".join(filter(None, sentences)))


def puzzle_identity(draft: Draft, number: int) -> str:
    """What finds the puzzle again after it has moved. One that the set repeats has none."""
    puzzle = draft.puzzles[number - 1]
    return fingerprint(puzzle) if draft.puzzles.count(puzzle) == 1 else ""


def present_number(draft: Draft, number: int, seen: str, identity: str) -> int | None:
    """Where the puzzle is now that had this number at the revision `seen`, if that is certain."""
    numbers = range(1, len(draft.puzzles) + 1)
    if seen == str(draft.revision):
        return number if number in numbers else None
    return next((n for n in numbers if identity and puzzle_identity(draft, n) == identity), None)


def scheduled_version(draft: Draft) -> str:
    """The version of any day that has this set."""
    return f"{draft.pk}.{draft.revision}"


def day_version(day: Day) -> str:
    draft = day.puzzle_set.draft
    return scheduled_version(draft) if draft else f"generated.{day.puzzle_set_id}"


def require_day_unchanged(day: Day, seen: str | None) -> None:
    draft = day.puzzle_set.draft
    now = f"the set “{draft}”" if draft else "a generated set"
    if draft and seen and seen.startswith(f"{draft.pk}."):
        now = f"an edited version of {now}"
    message = f"{day.date} has changed since that page was loaded: it now has {now}."
    require_unchanged(seen, day_version(day), message)


def coming_day_versions(game: str) -> dict[str, str]:
    """The version of each coming day that has a curated set, by its date."""
    days = Day.objects.filter(game=game, opens_at__gt=timezone.now())
    curated = days.exclude(puzzle_set__draft=None).select_related("puzzle_set__draft")
    light = curated.only("date", "puzzle_set__draft__revision")
    return {str(day.date): day_version(day) for day in light}
