"""What a run did for its player: in their division and leagues, for their best, and in medals."""

from typing import Any

from django.utils import timezone

from frontend.runs import sharing
from games.dailies.models import Day
from games.divisions.actions.turning import turn_weeks
from games.divisions.queries import table_of
from games.leaderboards.periods import Span, day_of, week_of
from games.leaderboards.queries.leaderboards import Placing
from games.leagues.queries import climbs
from games.medals.queries import Medal, medal_for, medals_of
from games.runs.models import Mode, Run, Verdict
from games.runs.queries.records import beat_earlier_best

MOST_LEAGUES = 3


def gains_context(run: Run, placing: Placing | None) -> dict[str, Any]:
    """For `runs/results/_gains.html`. `placing` is the run's place, unless it is a guest's."""
    is_new_best, medals = beat_earlier_best(run), _medals(run)
    moments = {"perfect": _is_perfect(run), "best": is_new_best, "medal": bool(medals)}
    context = {
        "is_new_best": is_new_best,
        "medals": medals,
        "moment": next((moment for moment, is_due in moments.items() if is_due), ""),
    }
    # Standings move on, so once its day has closed they no longer tell what this run did.
    if placing and run.day and not run.day.closed:
        context |= _standings(run, run.day, placing)
    return context


def _standings(run: Run, day: Day, placing: Placing) -> dict[str, Any]:
    turn_weeks(run.game, run.player)
    week = week_of(day.date)
    # Sunday's run can end on Monday, when nothing is left to play for in its division.
    is_this_week = timezone.localdate() <= week.last
    can_win_a_medal = placing.rank < placing.out_of and not run.player.is_private
    return {
        "week": week,
        "table": table_of(run.player, run.game, day.date) if is_this_week else None,
        "climbs": climbs(run.player, run.game, day.date)[:MOST_LEAGUES],
        "medal_ahead": medal_for(placing) if can_win_a_medal else None,
    }


def _medals(run: Run) -> list[Medal]:
    if not (run.counting and run.day):
        return []
    medals = medals_of(run.player, run.rules, within=day_of(run.day.date))
    return [medal for medal in medals if medal.period.span is Span.DAY]


def _is_perfect(run: Run) -> bool:
    """Whether it solved a whole set in par. Training has hints, so it is left out."""
    if run.mode == Mode.TRAINING or run.verdict == Verdict.REMOVED:
        return False
    return run.solved == len(run.puzzle_set.puzzles) == sharing.count_in_par(run)
