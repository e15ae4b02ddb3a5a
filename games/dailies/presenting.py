"""A day or an event as the API shows it. Its seed and puzzles wait until its set is public."""

from typing import Any

from games.dailies.models import Contest, Day


def day_json(day: Day) -> dict[str, Any]:
    return {"day": day.date, "title": day.puzzle_set.title, **contest_json(day)}


def contest_json(contest: Contest) -> dict[str, Any]:
    puzzle_set = contest.puzzle_set
    public = puzzle_set.is_public
    return {
        "opens_at": contest.opens_at,
        "ends_at": contest.ends_at,
        "closes_at": contest.closes_at,
        "closed": contest.closed,
        "void": contest.is_void,
        "curated": puzzle_set.curated,
        "generator": puzzle_set.generator or None,
        "commitment": contest.commitment,
        "seed": puzzle_set.seed if public else None,
        "puzzles": puzzle_set.puzzles if public else None,
    }
