"""What a player has shown, who else used their browser, and which check is on offer."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet, Value
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import Day
from games.dailies.queries import opened_set
from games.engine.rules import rules_for
from games.engine.state import Phase
from games.infra.prepared import Prepared, Slot
from games.runs.models import Mode, Run, Verdict
from games.trust.findings import Kind, Showing
from games.trust.models import FreshPlay, Hold
from games.trust.terms import CHECK_MINUTES, Terms, terms_for

TRIES = 2
CHECK_LENGTH = timedelta(minutes=CHECK_MINUTES)
VOUCHES_FOR = timedelta(days=90)
_ANY_PLAY = Showing(level=100.0, hardest_par=10_000)
FRESH_MODES = (Mode.PRACTICE, Mode.RACE, Mode.CHECK, Mode.TRAINING)


class Offer(NamedTuple):
    tries_left: int
    """A try is spent when its check ends."""
    until: datetime
    under_way: Run | None


def check_on_offer(run: Run) -> Offer | None:
    """The offer, while a check would clear the run."""
    if run.verdict != Verdict.HELD or not (run.counting and run.ended_at and run.closes_at):
        return None
    if not Hold.objects.filter(run=run, finding=Kind.CONFIRM, confirmed_at=None).exists():
        return None
    now, until = timezone.now(), max(run.closes_at, run.ended_at + CHECK_LENGTH)
    checks = Run.objects.filter(check_try__hold=run.pk)
    under_way = checks.open().filter(closes_at__gt=now).first()
    tries_left = TRIES - checks.count() + bool(under_way)
    if under_way or (tries_left and now < until):
        return Offer(tries_left, until, under_way)
    return None


def awaits_checks(days: QuerySet[Day]) -> bool:
    """Whether a check may still put an account's run on the leaderboards of these closed days."""
    held = Run.objects.filter(day__in=days, verdict=Verdict.HELD, player__is_guest=False)
    lately = timezone.now() - CHECK_LENGTH
    checks = Run.objects.open().filter(check_try__hold__run__in=held, closes_at__gt=lately)
    return checks.exists() or any(map(check_on_offer, held.filter(ended_at__gt=lately)))


def terms_of(held: Run) -> Terms:
    # A run with more time or no clock is asked for the same puzzles, on its own clock.
    return terms_for(rules_for(held.game), held.played_puzzles())


def terms_of_check(check: Run) -> Terms:
    return terms_of(check.check_try.hold.run)


def has_shown(player_id: int, game: str, showing: Showing) -> bool:
    """Whether a passed check, their fresh play or a moderator vouches for such play."""
    shown = _shown(player_id, game, timezone.now() - VOUCHES_FOR)
    return any(Showing(*each).vouches_for(showing) for each in shown)


def is_vouched_for(run: Run, showing: Showing) -> bool:
    """As `has_shown`. A check of a league's event vouches only in leagues' events."""
    if has_shown(run.player_id, run.game, showing):
        return True
    if run.event is None or run.event.is_site_wide:
        return False
    confirmed = _confirmed(run.player_id, run.game, timezone.now() - VOUCHES_FOR)
    shown = confirmed.values_list(*Showing._fields)
    return any(Showing(*each).vouches_for(showing) for each in shown)


def _confirmed(player_id: Any, game: Any, since: Any) -> QuerySet[Hold]:
    return Hold.objects.filter(
        run__player=player_id, run__game=game, run__verdict=Verdict.CLEARED, confirmed_at__gte=since
    )


@Prepared
def _shown(player_id: Slot, game: Slot, since: Slot) -> QuerySet[Hold, Any]:
    # A check follows its held run's pars and clock, and anyone can choose those in a league.
    of_the_site = Q(run__event=None) | Q(run__event__is_site_wide=True)
    confirmed = _confirmed(player_id, game, since).filter(of_the_site)
    fresh = FreshPlay.objects.filter(player=player_id, game=game, played_at__gte=since)
    excused = Player.objects.filter(pk=player_id, is_vouched_for=True)
    return confirmed.values_list(*Showing._fields).union(
        fresh.values_list(*Showing._fields), excused.values_list(*map(Value, _ANY_PLAY)), all=True
    )


def beat_a_run_in_its_browser(run: Run) -> bool:
    """Whether it did better than one begun there earlier. Any result beats a run with none."""
    if run.browser is None:
        return False
    own = (run.rules.merit(run.score), -run.time_ms)
    return any(
        phase != Phase.FINISHED or (run.rules.merit(score), -time_ms) < own
        for phase, score, time_ms in _earlier_runs(
            run.browser.hex, run.puzzle_set_id, run.begins_at
        )
    )


def earlier_in_browser(browser: Any, set_id: Any, before: Any) -> QuerySet[Run]:
    """The runs on a set that were begun in the browser before then, and have seen a puzzle."""
    runs = Run.objects.filter(browser=browser, puzzle_set=set_id)
    return runs.filter(begins_at__lt=before, number__gt=0)


@Prepared
def _earlier_runs(browser: Slot, set_id: Slot, before: Slot) -> QuerySet[Run, Any]:
    return earlier_in_browser(browser, set_id, before).values_list("phase", "score", "time_ms")


def fresh_runs(player_id: int, game: str) -> QuerySet[Run]:
    """Their first goes at sets that nobody had seen, newest first. Open runs are among them."""
    unseen = Q(puzzle_set__public_at=None) | Q(puzzle_set__public_at__gt=F("begins_at"))
    return (
        Run.objects.filter(unseen, player=player_id, game=game, mode__in=FRESH_MODES, number__gt=0)
        .filter(begins_at__gte=timezone.now() - VOUCHES_FOR)
        .exclude(puzzle_set__generator="")
        .select_related("puzzle_set")
        .order_by("-begins_at")
    )


def recent_dailies(run: Run, days: int) -> list[Run]:
    """Its player's finished dailies of that game, over so many days up to the run's own."""
    since = run.begins_at - timedelta(days=days)
    runs = _dailies_between(run.player_id, run.game, since, run.begins_at)
    for each in runs:
        assert each.day
        each.puzzle_set = opened_set(each.day)
    return runs


@Prepared
def _dailies_between(player_id: Slot, game: Slot, first: Slot, last: Slot) -> QuerySet[Run]:
    runs = Run.objects.filter(player=player_id, game=game, counting=True, event=None)
    runs = runs.filter(phase=Phase.FINISHED, begins_at__gte=first, begins_at__lte=last)
    return runs.select_related("day").order_by("begins_at")
