"""Rating runs. Whoever writes a player's rows holds that player's lock."""

from collections.abc import Sequence
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Min

from games.accounts.models import Player
from games.infra.jobs import Queue, job
from games.ratings.method import Rating
from games.ratings.models import RatedRun
from games.ratings.queries import rated_runs
from games.runs.actions.storing import lock_player_of
from games.runs.models import Run
from games.trust.difficulties import rated_aside, trials_in
from games.trust.evidence import unaided
from games.trust.impossible import impossible_play
from games.trust.queries import fresh_runs
from games.trust.trials import Trial


@job(Queue.ANALYSIS)
def rate_fresh_run(run_id: str) -> None:
    """For a run whose puzzles' difficulties are not known yet."""
    run = Run.objects.filter(pk=run_id).first()
    if run is None:
        return
    trials = rated_aside(trials_in(run))
    with transaction.atomic():
        if run := lock_player_of(run_id):
            rate_run(run, trials)


def rate_run(run: Run, trials: Sequence[Trial]) -> None:
    """Move the rating by an ended run on a fresh set, once. The caller has locked its player."""
    trials = unaided(run, trials)
    if not (trials and run.ended_at and fresh_runs(run.player_id, run.game).contains(run)):
        return
    if settings.FEWEST_HOLD_SUSPECT_RUNS and impossible_play(trials):
        return
    puzzles = [(trial.difficulty, trial.played.result.in_par) for trial in trials]
    fields = {"player_id": run.player_id, "game": run.game, "at": run.ended_at, "puzzles": puzzles}
    RatedRun.objects.get_or_create(run_id=run.pk, defaults=fields)
    _recount(run.player_id, run.game, since=run.ended_at)


def merge_ratings(guest: Player, account: Player) -> None:
    """The account's rating becomes what it would be had it played the guest's runs too."""
    firsts = list(guest.rated_runs.values_list("game").annotate(first=Min("at")))
    guest.rated_runs.update(player=account)
    for game, first in firsts:
        _recount(account.pk, game, since=first)


def _recount(player_id: int, game: str, since: datetime) -> None:
    """Work out the rows from then on, as a late job or a merge can add one before the latest."""
    history = rated_runs(player_id, game)
    earlier, rows = history.filter(at__lt=since).first(), list(history.filter(at__gte=since))
    for row in reversed(rows):
        rating = earlier.rating_at(row.at) if earlier else Rating()
        row.before = earlier.value if earlier else None
        for difficulty, in_par in row.puzzles:
            rating = rating.after(difficulty, in_par)
        (row.value, row.deviation), earlier = rating, row
    RatedRun.objects.bulk_update(rows, ["before", "value", "deviation"], batch_size=100)
