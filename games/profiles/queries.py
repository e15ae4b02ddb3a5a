"""What a player's profile shows, on its page and in the API. To others that is ranked dailies."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.queries.names import player_named
from games.dailies.models import Day
from games.divisions.queries import tier_of
from games.engine.rules import GAMES
from games.errors import BadInputError, NotFoundError
from games.leaderboards.queries.leaderboards import Leaderboard, Placing, Row
from games.leaderboards.queries.placings import day_placings
from games.medals.queries import Medal, medals_of
from games.ratings.models import RatedRun
from games.ratings.queries import rated_runs
from games.runs.models import Mode, Run
from games.runs.queries.records import days_played, longest_streak, streak
from games.training.queries import Habit, habits_of

CHARTED_DAYS = 30


class Result(NamedTuple):
    run: Run
    day: Day
    placing: Placing


class Record(NamedTuple):
    """A player's record in one game."""

    current_day: Day
    all_time: Row | None
    best: Row | None
    streak: int
    longest_streak: int
    played: set[date]
    results: list[Result]
    """The latest ranked dailies, newest first."""
    tier: int
    medals: list[Medal]
    habits: list[Habit]

    @property
    def today(self) -> Result | None:
        return next((each for each in self.results if each.day == self.current_day), None)


def profiled_player(name: str, viewer: Player | None = None) -> Player:
    player = player_named(name)
    if player is None or player.is_banned or not player.is_visible_to(viewer):
        raise NotFoundError(_("Nobody has that name. They may have changed it."))
    return player


def record_of(player: Player, today: Day, all_time: Leaderboard, best: Leaderboard) -> Record:
    rules = today.rules
    return Record(
        current_day=today,
        all_time=all_time.row_of(player),
        best=best.row_of(player),
        streak=streak(player, today),
        longest_streak=longest_streak(player, rules.name),
        played=days_played(player, rules.name),
        results=_latest_results(player, rules.name),
        tier=tier_of(player, rules.name),
        medals=medals_of(player, rules),
        habits=[habit for habit in habits_of(player, rules) if habit.times],
    )


def unranked_runs(player: Player) -> QuerySet[Run]:
    """The ended runs that are listed for their player alone."""
    ended = player.runs.filter(number__gt=0).exclude(ended_at=None)
    return ended.exclude(pk__in=player.runs.rankable()).exclude(mode=Mode.TEST)


def listed_runs(
    player: Player, viewer: Player | None, game: str | None = None, after: str | None = None
) -> QuerySet[Run]:
    """The runs that the viewer may list, the last to begin first, from below the run `after`."""
    is_own = player == viewer
    runs = player.runs.rankable() | unranked_runs(player) if is_own else player.runs.rankable()
    if after:
        # A daily that has left the list since the last page still marks its place.
        marks = player.runs.all() if is_own else player.runs.filter(counting=True).exclude(day=None)
        began = marks.filter(pk=after).values_list("begins_at", flat=True).first()
        if began is None:
            # Translators: next is a field of the API, and stays as it is.
            raise BadInputError("after: " + _("That is not a run on this list. Follow next."))
        runs = runs.filter(Q(begins_at__lt=began) | Q(begins_at=began, pk__lt=after))
    runs = runs.filter(game__in=[game] if game else GAMES)
    return runs.select_related("day").defer("log").order_by("-begins_at", "-pk")


def run_placings(player: Player, runs: Sequence[Run]) -> dict[Run, Placing]:
    """The placing of each of the player's runs that has one, in a query a game."""
    found = {}
    for game in {run.game for run in runs}:
        dailies = {
            run.day.date: run for run in runs if run.game == game and run.counting and run.day
        }
        for on, placing in day_placings(player, game, dailies).items():
            found[dailies[on]] = placing
    return found


def rating_history(
    player: Player, game: str, before: int | None, limit: int
) -> list[tuple[int, RatedRun]]:
    """Rated runs below the number `before`, newest first. The player's first has the number 1."""
    rows = rated_runs(player.pk, game).defer("puzzles").reverse()
    last = rows.count() if before is None else min(rows.count(), before - 1)
    skipped = max(0, last - limit)
    return list(enumerate(rows[skipped:last], skipped + 1))[::-1]


def _latest_results(player: Player, game: str) -> list[Result]:
    ranked = player.runs.rankable().filter(game=game).select_related("day").defer("log")
    runs = list(ranked.order_by("-day__date")[:CHARTED_DAYS])
    placings = run_placings(player, runs)
    return [Result(run, run.day, placings[run]) for run in runs if run.day and run in placings]
