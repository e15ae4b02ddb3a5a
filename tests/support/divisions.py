"""Weeks of play, for divisions and what is built on them. The tests' clock starts in 2026-W52."""

from datetime import UTC, date, datetime, timedelta

from games.divisions.actions.turning import settled_table, turn_weeks
from games.divisions.models import DivisionSeat
from games.divisions.queries import tier_of
from tests.support.leaderboards import crowd, result

SUNDAY, MONDAY = date(2026, 12, 27), date(2026, 12, 28)
CLOSE = datetime(2026, 12, 28, 0, 30, tzinfo=UTC)
AFTER_THE_TURN = CLOSE + timedelta(hours=8)


def field(size, **options):
    """So many new accounts, the best first and ten points apart."""
    return crowd([(10 * (size - place), 1000) for place in range(size)], **options)


def play_in_order(players, on):
    for place, player in enumerate(players):
        result(player, 10 * (len(players) - place), on=on)


def give_tier(tier, players=None):
    """As if earlier weeks had left them there. They stay in the division that they have."""
    turn_weeks("tower")
    seats = DivisionSeat.objects.all()
    (seats.filter(player__in=players) if players else seats).update(tier=tier)


def tiers(players, game="tower"):
    turn_weeks(game)
    return [tier_of(player, game) for player in players]


def mates(player, game="tower"):
    return [member.row.name for member in settled_table(player, game).members]
