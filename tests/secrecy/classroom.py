"""A league with all that only its members may see, and a site event beside it."""

from datetime import timedelta

from django.utils import timezone

from games.accounts.actions.names import rename
from games.accounts.actions.players import sign_up
from games.curation.actions.drafts import create_drafts
from games.engine.rules import GAMES
from games.leagues.actions import create_league, join_league
from games.leagues.approvals import set_approval
from games.leagues.co_owners import name_co_owner
from games.leagues.embedding import set_embedding
from games.races.actions.ghosts import race_ghost
from games.rosters.actions.pupils import add_pupils
from games.runs.actions.starting import start_practice
from games.series.actions import create_series
from tests.support.api import PASSWORD
from tests.support.events import make_event, play_event
from tests.support.play import play, play_daily

FORMER_NAME = "Recluse"
ROSTER_NAME = "Zelda Quillfeather"


class Classroom:
    """Its owner is public, so nothing but the league keeps their runs in it from outsiders."""

    def __init__(self, clock, owner):
        self.owner = owner
        self.league = create_league(owner, "Otters of 7b")
        # Or an outsider would become a member by following the invitation.
        set_approval(self.league, True)
        set_embedding(self.league, True)
        self._add_private_players()
        self._add_closed_event(clock)
        self._add_secrets()

    def admit(self, player, as_owner=False):
        join_league(self.league, player)
        if as_owner:
            name_co_owner(self.league, player, self.owner)

    def words(self):
        """What no outsider may read."""
        titled = (self.closed_event, self.secret_event, self.series, self.saved_set)
        names = (self.hermit.name, FORMER_NAME, self.pupil.name, ROSTER_NAME, self.league.name)
        hidden_runs = [*self.hermit.runs.all(), *self.closed_event.runs.all()]
        names += (self.league.embed_key,)
        return [*names, *(each.title for each in titled), *(run.id for run in hidden_runs)]

    def _add_private_players(self):
        self.hermit = sign_up(FORMER_NAME, PASSWORD, private=True)
        rename(self.hermit, "Hermit")
        self.admit(self.hermit)
        [self.pupil] = add_pupils(self.league, self.owner, [ROSTER_NAME], key="printing key")
        self.hermits_daily = play_daily(self.hermit, solve=3)
        self.hermits_practice = play(start_practice(self.hermit, "tower"), solve=3)

    def _add_closed_event(self, clock):
        closes_at = timezone.now() + timedelta(minutes=5)
        self.closed_event = self._event(self.league, "Last homework", (11, 12), closes_at=closes_at)
        self.closed_run = play_event(self.owner, self.closed_event, solve=2)
        clock.move_to(closes_at + timedelta(minutes=1))
        self.closed_ghost = play(race_ghost(self.owner, self.closed_run), solve=1)

    def _add_secrets(self):
        self.secret_event = self._event(self.league, "Next homework", (13, 14))
        self.site_event = self._event(None, "Winter cup", (15, 16))
        self.secret_run = play_event(self.pupil, self.secret_event, solve=2)
        for player in (self.owner, self.hermit):
            play_event(player, self.site_event, solve=2)
        both = [self.closed_event, self.secret_event]
        self.series = create_series(self.owner, self.league, title="Autumn term", events=both)
        self.site_series = create_series(self.owner, None, title="Cups", events=[self.site_event])
        puzzles = [GAMES["die"].solver.generate_one("5" * 64, 17)]
        [self.saved_set] = create_drafts(self.owner, "die", "Mock exam", puzzles, self.league)

    def _event(self, league, title, pars, **fields):
        return make_event(self.owner, league, "die", pars, title, **fields)
