"""Finishing a race once all of its runs have ended."""

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.dailies.models import PuzzleSet
from games.races.models import Race, RaceResult
from games.races.queries.races import racers_of, ranked


def lock_unfinished_race(race_id: int) -> Race | None:
    """The race, unless it has finished. It then cannot finish before this transaction does."""
    return Race.objects.select_for_update(no_key=True).filter(pk=race_id, finished_at=None).first()


def lock_unfinished_races_of(player: Player) -> None:
    """Keep a result from being stored for a run that the caller is about to delete."""
    races = Race.objects.filter(pk__in=player.runs.values("race"), finished_at=None).order_by("pk")
    list(races.select_for_update(no_key=True).values_list("pk"))


@transaction.atomic
def finish_race_if_done(race_id: int) -> None:
    """Store the race's result and make its set public, unless one of its runs is still open."""
    # Without the lock, the last two runs could end together and each see the other as open.
    race = lock_unfinished_race(race_id)
    if race is None or race.runs.open().exists():
        return
    standings = ranked(race.room.rules, racers_of([race])[race.pk])
    RaceResult.objects.bulk_create(
        RaceResult(run_id=racer.run_id, rank=rank) for rank, racer in standings
    )
    race.finished_at = now = min(timezone.now(), race.closes_at)
    race.save(update_fields=["finished_at"])
    PuzzleSet.objects.filter(pk=race.puzzle_set_id, public_at__gt=now).update(public_at=now)
