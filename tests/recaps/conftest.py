from datetime import timedelta

import pytest

from games.runs.actions.starting import start_practice
from games.training.models import Miss
from tests.support.divisions import AFTER_THE_TURN, field
from tests.support.leaderboards import TODAY, result
from tests.support.play import account, play
from tests.support.training import rate


def miss(player, *themes):
    run = play(start_practice(player, "tower"), solve=1)
    for number, theme in enumerate(themes, 1):
        facts = {"number": number, "puzzle": {}, "difficulty": 0.5, "theme": theme}
        Miss.objects.create(player=player, game="tower", run=run, **facts)


@pytest.fixture
def ada(db, clock):
    """On Monday, after a week in which she came second of ten in Tower and played Die once."""
    ada, week = account("Ada"), timedelta(weeks=1)
    clock.shift(-week)
    rate(ada, 1500)
    miss(ada, "short-peg", "short-peg", "short-peg")
    clock.shift(week)
    rate(ada, 1542)
    miss(ada, "buried", "buried")
    field(9)
    result(ada, 25)
    result(ada, 60, on=TODAY - timedelta(days=1))
    result(ada, 4, game="die")
    clock.move_to(AFTER_THE_TURN)
    rate(ada, 1700)
    return ada
