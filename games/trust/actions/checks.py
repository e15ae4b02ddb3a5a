"""Checks: unranked runs on fresh puzzles, which clear a held run if they go as well as it did."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.dailies.actions.sets import rolled, take_fresh_set
from games.dailies.models import Purpose, PuzzleSet
from games.errors import BadInputError, ConflictError
from games.leaderboards.actions.standings import refresh_standings
from games.runs.actions.settling import settle_overdue
from games.runs.actions.starting import create_run
from games.runs.models import Mode, Run, Verdict
from games.trust.actions.judging import release
from games.trust.actions.looking_back import look_over_dailies
from games.trust.difficulties import trials_in
from games.trust.impossible import impossible_play
from games.trust.models import CheckTry
from games.trust.queries import CHECK_LENGTH, Offer, check_on_offer, terms_of
from games.trust.reasons import Reason


def start_check(player: Player, held: Run) -> tuple[Run, bool]:
    """A check of the player's held run, and whether it is new."""
    settle_overdue(player.runs.filter(mode=Mode.CHECK))
    if under_way := _offer(player, held).under_way:
        return under_way, False
    places = terms_of(held).places
    puzzle_set = _set_like(held, places)
    with transaction.atomic():
        Player.objects.lock(player.pk)
        if under_way := _offer(player, held).under_way:  # Another tab was quicker.
            return under_way, False
        closes_at = timezone.now() + CHECK_LENGTH
        run = create_run(
            player,
            puzzle_set,
            Mode.CHECK,
            offset=places.start,
            closes_at=closes_at,
            clock_percent=held.clock_percent,
        )
        CheckTry.objects.create(run=run, hold_id=held.pk)
    return run, True


def finish_check(check: Run) -> None:
    """Call in the transaction that ends it, with its player locked."""
    attempt = CheckTry.objects.select_related("hold__run__puzzle_set").filter(run=check).first()
    if attempt is None:  # Its player is being erased.
        return
    hold, trials = attempt.hold, trials_in(check)
    if not terms_of(hold.run).are_met([each.played for each in trials]) or impossible_play(trials):
        return
    attempt.passed, hold.confirmed_at = True, check.ended_at
    attempt.save(update_fields=["passed"])
    hold.save(update_fields=["confirmed_at"])
    if hold.run.verdict == Verdict.HELD and hold.run.contest:
        release(hold.run, Reason("confirmed", {}).stored)
        look_over_dailies.enqueue(hold.run_id)
        refresh_standings(check.player, check.game, hold.run.contest)


def _offer(player: Player, held: Run) -> Offer:
    current = player.runs.filter(pk=held.pk).first()
    if current and (offer := check_on_offer(current)):
        return offer
    raise ConflictError(_("No check is on offer for that run."), "no_check")


def _set_like(held: Run, places: range) -> PuzzleSet:
    """A fresh set that ends with those places. After a curated day, they have that day's pars."""
    puzzle_set = take_fresh_set(held.game, Purpose.PRACTICE)
    puzzles = puzzle_set.puzzles = puzzle_set.puzzles[: places.stop]
    if held.puzzle_set.curated:
        seen = held.puzzle_set.puzzles[: held.number]
        for place in places:
            with suppress(BadInputError):  # The generator has no such par, so its own stays.
                puzzles[place] = rolled(held.rules, seen[place]["par"], [*seen, *puzzles])
    puzzle_set.save(update_fields=["puzzles"])
    return puzzle_set
