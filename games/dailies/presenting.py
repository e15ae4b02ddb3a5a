"""A day as the API shows it. Its seed and puzzles are left out until its set is public."""

from typing import Any

from games.dailies.models import Day


def day_json(day: Day) -> dict[str, Any]:
    puzzle_set = day.puzzle_set
    public = puzzle_set.is_public
    return {
        "day": day.date,
        "title": puzzle_set.title,
        "opens_at": day.opens_at,
        "ends_at": day.ends_at,
        "closes_at": day.closes_at,
        "closed": day.closed,
        "void": day.is_void,
        "curated": puzzle_set.curated,
        "generator": puzzle_set.generator or None,
        "commitment": day.commitment,
        "seed": puzzle_set.seed if public else None,
        "puzzles": puzzle_set.puzzles if public else None,
    }
