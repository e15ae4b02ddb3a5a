from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.dispatch import receiver

from games.accounts.actions.players import hand_over
from games.accounts.models import Player
from games.accounts.queries.export import Sections, section
from games.accounts.signals import data_wanted, eligibility_changed, players_merged
from games.runs.models import Mode, Run
from games.runs.signals import runs_ended, verdict_details_wanted
from games.trust.actions.checks import finish_check
from games.trust.actions.judging import hold_if_suspect, mark_if_impossible, release_vouched_runs
from games.trust.actions.looking_back import weigh_fresh_play
from games.trust.models import Hold
from games.trust.queries import FRESH_MODES, check_on_offer


@receiver(runs_ended)
def check_ended_runs(runs: Sequence[Run], **_: Any) -> None:
    for run in runs:
        if run.counting:
            hold_if_suspect(run)
        elif run.mode == Mode.CHECK:
            finish_check(run)
        if settings.FEWEST_HOLD_SUSPECT_RUNS and run.mode in FRESH_MODES and run.number:
            if run.mode == Mode.RACE:
                mark_if_impossible(run)
            weigh_fresh_play.enqueue(run.player_id, run.game)


@receiver(verdict_details_wanted)
def offer_check(run: Run, **_: Any) -> dict[str, Any]:
    offer = check_on_offer(run)
    return {"check": offer and {"tries_left": offer.tries_left, "until": offer.until}}


@receiver(players_merged)
def hand_over_what_was_shown(guest: Player, account: Player, **_: Any) -> None:
    if guest.is_vouched_for:
        account.is_vouched_for = True
        account.save(update_fields=["is_vouched_for"])
    for game in guest.fresh_play.values_list("game", flat=True):
        weigh_fresh_play.enqueue(account.pk, game)
    hand_over(guest.fresh_play.all(), account)


@receiver(eligibility_changed)
def release_what_is_vouched_for(player: Player, **_: Any) -> None:
    release_vouched_runs(player)


@receiver(data_wanted)
def export_findings(player: Player, **_: Any) -> Sections:
    holds = Hold.objects.filter(run__player=player)
    return {
        "findings": section(holds, "run", "finding", "level", "reasons", "confirmed_at"),
        "fresh_play": section(player.fresh_play.all(), "game", "level", "played_at"),
    }
