"""What a player's profile shows, on its page and in the API. To others that is ranked dailies."""

from collections.abc import Sequence, Set
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.queries.names import player_named
from games.dailies.models import Day
from games.divisions.queries import tier_of
from games.engine.rules import GAMES
from games.errors import BadInputError, NotFoundError
from games.infra.prepared import Prepared, Slot
from games.leaderboards.queries.leaderboards import Leaderboard, Placing, Row
from games.leaderboards.queries.placings import day_placings
from games.medals.queries import Medal, medals_of
from games.ratings.models import RatedRun
from games.ratings.queries import rated_runs
from games.runs.models import Mode, Run
from games.runs.queries.records import played_days
from games.training.queries import Habit, habits_of

CHARTED_DAYS = 30
RUNS_SEARCHED = 100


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
    played: Set[date]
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
    rules, played = today.rules, played_days(player, today.game)
    return Record(
        current_day=today,
        all_time=all_time.row_of(player),
        best=best.row_of(player),
        streak=played.streak(today.date),
        longest_streak=played.longest_streak(),
        played=played,
        results=_latest_results(player, rules.name),
        tier=tier_of(player, rules.name),
        medals=medals_of(player, rules),
        habits=[habit for habit in habits_of(player, rules) if habit.times],
    )


def latest_unranked(player: Player, game: str, most: int) -> list[Run]:
    """Of their latest runs, the ended ones that are listed for them alone, the last first."""
    return _latest_unranked(player.pk, game, most=most)


def latest_game(player: Player) -> str:
    """That of their last ranked daily."""
    times = _last_ranked_at.first(player.pk, games=tuple(GAMES)) or ()
    began = {game: at for game, at in zip(GAMES, times, strict=False) if at}
    return max(began, key=began.__getitem__, default=next(iter(GAMES)))


def listed_runs(
    player: Player, viewer: Player | None, game: str | None, after: str | None, most: int
) -> list[Run]:
    """The runs that the viewer may list, the last to begin first, from below the run `after`."""
    is_own = player == viewer
    runs = _reviewable().filter(player=player) if is_own else player.runs.rankable()
    if after:
        # A daily that has left the list since the last page still marks its place.
        marks = player.runs.all() if is_own else player.runs.filter(counting=True).exclude(day=None)
        began = marks.filter(pk=after).values_list("begins_at", flat=True).first()
        if began is None:
            # Translators: "next" is the name of a field in the API's answer, so it stays as it is.
            problem = _("That is not a run on this list. Follow next.")
            raise BadInputError(f"after: {problem}")
        runs = runs.filter(Q(begins_at__lt=began) | Q(pk__lt=after), begins_at__lte=began)
    runs = runs.select_related("day").defer("log").order_by("-begins_at", "-pk")
    # A game at a time, because that is the order of the index.
    found = [run for each in ([game] if game else GAMES) for run in runs.filter(game=each)[:most]]
    return sorted(found, key=lambda run: (run.begins_at, run.pk), reverse=True)[:most]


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
    runs = _latest_ranked(player.pk, game, most=CHARTED_DAYS)
    placings = run_placings(player, runs)
    return [Result(run, run.day, placings[run]) for run in runs if run.day and run in placings]


def _reviewable() -> QuerySet[Run]:
    ended = Run.objects.filter(number__gt=0, ended_at__isnull=False)
    return ended.exclude(mode=Mode.TEST)


@Prepared
def _last_ranked_at(player_id: Slot, *, games: tuple[str, ...]) -> QuerySet[Player, Any]:
    ranked = Run.objects.rankable().filter(player=player_id).order_by("-begins_at")
    times = (Subquery(ranked.filter(game=game).values("begins_at")[:1]) for game in games)
    return Player.objects.filter(pk=player_id).values_list(*times)


@Prepared
def _latest_ranked(player_id: Slot, game: Slot, *, most: int) -> QuerySet[Run]:
    ranked = Run.objects.rankable().filter(player=player_id, game=game).select_related("day")
    shown = ("game", "mode", "counting", "phase", "score", "time_ms", "solved")
    times = ("begins_at", "ended_at", "day__date", "day__closes_at")
    return ranked.only(*shown, *times).order_by("-begins_at")[:most]


@Prepared
def _latest_unranked(player_id: Slot, game: Slot, *, most: int) -> QuerySet[Run]:
    latest = Run.objects.filter(player=player_id, game=game).order_by("-begins_at")[:RUNS_SEARCHED]
    ranks = Exists(Run.objects.rankable().filter(pk=OuterRef("pk")))
    runs = _reviewable().filter(~ranks, pk__in=latest.values("pk"))
    return runs.defer("log").order_by("-ended_at")[:most]
