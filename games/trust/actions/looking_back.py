"""Jobs that read a player's earlier runs, which would take too long while a run ends."""

from django.db import transaction
from django.db.models import QuerySet

from games.accounts.models import Player
from games.infra.jobs import Queue, job
from games.infra.prepared import Prepared, Slot
from games.runs.models import Run, Verdict
from games.trust import patterns
from games.trust.difficulties import rated_aside, trials_in
from games.trust.evidence import revealed_trials, unaided
from games.trust.findings import showing_of
from games.trust.impossible import impossible_play
from games.trust.models import FreshPlay
from games.trust.queries import earlier_in_browser, fresh_runs, recent_dailies
from games.trust.signals import run_stands_out
from games.trust.trials import Trial

FRESH_PUZZLES = 30
FEWEST_FRESH_PUZZLES = 5


@job(Queue.ANALYSIS)
def weigh_fresh_play(player_id: int, game: str) -> None:
    """Store what the player's latest puzzles of fresh sets show."""
    trials, latest = _fresh_trials(player_id, game), fresh_runs(player_id, game).first()
    with transaction.atomic():
        if Player.objects.lock(player_id) and latest and len(trials) >= FEWEST_FRESH_PUZZLES:
            figures = {"played_at": latest.begins_at, **showing_of(trials)._asdict()}
            FreshPlay.objects.update_or_create(player_id=player_id, game=game, defaults=figures)


@job(Queue.ANALYSIS)
def look_over_dailies(run_id: str) -> None:
    """Tell the moderators if an account's dailies up to this one stand out together."""
    run = _accounts_daily.first(run_id)
    runs = recent_dailies(run, patterns.DAYS) if run else []
    if run is None or len(runs) < patterns.FEWEST_SHARED_DAYS:
        return
    dailies = [rated_aside(trials_in(each)) for each in runs]
    found = (
        patterns.even_thinking(dailies),
        patterns.above_fresh_play(dailies, _fresh_trials(run.player_id, run.game)),
        patterns.shared_browser([_earlier_players(each) for each in runs if each.browser]),
    )
    if reasons := [reason for reason in found if reason]:
        with transaction.atomic():
            if Player.objects.lock(run.player_id):
                run_stands_out.send(Run, run=run, reasons=reasons)


@Prepared
def _accounts_daily(run_id: Slot) -> QuerySet[Run]:
    return Run.objects.rankable().filter(pk=run_id, player__is_guest=False)


def _earlier_players(run: Run) -> set[int]:
    earlier = earlier_in_browser(run.browser, run.puzzle_set_id, run.begins_at)
    return set(earlier.values_list("player", flat=True))


def _fresh_trials(player_id: int, game: str) -> list[Trial]:
    trials: list[Trial] = []
    for run in fresh_runs(player_id, game)[:FRESH_PUZZLES]:
        if len(trials) < FRESH_PUZZLES:
            trials = _as_evidence(run) + trials
    return trials[-FRESH_PUZZLES:]


def _as_evidence(run: Run) -> list[Trial]:
    """Every puzzle of a run that no person played is a miss."""
    trials = rated_aside(unaided(run, revealed_trials(run)))
    if run.verdict == Verdict.REMOVED or impossible_play(trials):
        return [each.as_lost() for each in trials]
    return trials
