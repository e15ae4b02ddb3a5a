"""One closed and one open event of the whole site, as some of a simulated crowd played them."""

from datetime import datetime, timedelta
from random import Random

from django.db import transaction

from games.accounts.models import Player
from games.accounts.names import DEMO_PREFIX
from games.dailies.actions.days import give_set, today
from games.dailies.models import Event
from games.demo import bulk
from games.demo.dailies import RUN_FIELDS, SimulatedContest
from games.engine.rules import GAMES, Rules
from games.events.sets import Difficulty, generated_set
from games.leaderboards.actions.standings import refresh_day
from games.runs.models import Run

MOST_ENTRANTS = 200
_WEEK = timedelta(days=7)


def add_events(random: Random) -> None:
    """Call it once the crowd is in."""
    crowd = Player.objects.filter(name__startswith=DEMO_PREFIX)
    entrants = list(crowd.order_by("pk")[:MOST_ENTRANTS])
    first, *others = GAMES.values()
    # The second opened yesterday, so that its runs have had time to end even just after midnight.
    changeover = today(first.name).opens_at - timedelta(days=1)
    _add_event(next(iter(others), first), "Cup", changeover - _WEEK, entrants, random)
    _add_event(first, "Open", changeover, entrants, random)


def _add_event(
    rules: Rules, name: str, opens_at: datetime, entrants: list[Player], random: Random
) -> None:
    puzzle_set = generated_set(entrants[0], rules, difficulty=Difficulty.MEDIUM)
    event = Event(game=rules.name, title=f"Demo {rules.title} {name}", is_site_wide=True)
    event.opens_at = opens_at
    event.ends_at = event.closes_at = opens_at + _WEEK
    with transaction.atomic():
        give_set(event, puzzle_set)
        played = SimulatedContest(event, len(entrants), random)
        runs = [played.run_of(player.pk, random.gauss(0, 1)) for player in entrants]
        bulk.insert(Run, RUN_FIELDS, runs)
        refresh_day(event)
