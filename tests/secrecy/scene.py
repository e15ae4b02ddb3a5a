"""A busy site at noon, with a secret set of every kind and a rival who knows many of them."""

from datetime import timedelta

from games.accounts.actions.credentials import issue_token
from games.accounts.actions.players import create_guest
from games.accounts.models import Player
from games.curation.actions.scheduling import schedule
from games.curation.puzzles import generated
from games.dailies.actions.days import ensure_day, today
from games.engine.rules import GAMES
from games.events.actions.playing import start_event
from games.leagues.actions import create_league
from games.moderation.actions.reports import report
from games.races.actions.races import start_race
from games.races.actions.rooms import join_room, open_room
from games.runs.actions.starting import start_daily, start_practice
from games.runs.models import Mode, Run
from games.training.actions.starting import start_training
from tests.secrecy.classroom import Classroom
from tests.support.api import PASSWORD
from tests.support.events import play_event
from tests.support.play import account, play, play_daily, reveal
from tests.support.staff import draft_by

OUTSIDERS = ("stranger", "guest", "outsider")
VIEWERS = (*OUTSIDERS, "mid-run", "finished", "admin")
"""The last three are in the league, and the one who has finished is also a co-owner."""


def _mid_puzzle(run):
    reveal(play(run, solve=1, resign=False))


def _viewer(kind):
    if kind == "admin":
        return Player.objects.create_superuser("Ada", PASSWORD)
    return None if kind == "stranger" else create_guest() if kind == "guest" else account("Ada")


class Scene:
    def __init__(self, clock, kind):
        self.viewer, self.is_outsider = _viewer(kind), kind in OUTSIDERS
        self.rival = account("Rival")
        self.token = issue_token(self.viewer) if self.viewer else None
        self.day = today("tower").date
        self._add_unplayed_sets()
        self._add_league(clock, kind)
        self._add_race(clock)
        reporter = account("Reporter")
        for game, solve in (("tower", 30), ("die", 5)):
            report(reporter, self.rival, play_daily(self.rival, game, solve=solve), "Too good")
        play(start_practice(self.rival, "tower", 23), solve=2, resign=False)
        play(start_training(self.rival, "tower"), solve=2, resign=False)
        if kind == "mid-run":
            self._leave_mid_run()
        elif kind == "finished":
            self._finish()

    def runs_to_visit(self):
        """Of the private player's, one on a public set and, for an outsider, their daily."""
        room = self.classroom
        telling = [room.hermits_practice, *([room.hermits_daily] if self.is_outsider else [])]
        return [*Run.objects.exclude(player=room.hermit), *telling]

    def values(self):
        """What each parameter of a route is filled with."""
        tomorrow = self.day + timedelta(days=1)
        run_ids = [run.pk for run in self.runs_to_visit()]
        room = self.classroom
        events = [each.pk for each in (room.closed_event, room.secret_event, room.site_event)]
        drafts = [draft.pk for draft in (room.saved_set, *self.drafts)]
        keys = [*drafts, self.rival.pk, *events, *run_ids]
        return {
            "game": list(GAMES),
            "date": ["today", self.day, tomorrow],
            "on": [self.day, tomorrow],
            "option": ["ban"],
            "kind": ["mark", "privacy"],
            "board": ["today", "form", "all-time", "best"],
            "week": ["2026-W52"],
            "run_id": run_ids,
            "name": [self.rival.name, room.hermit.name],
            "code": [self.room.code],
            "number": [1],
            "seat_id": [self.room.seats.last().pk],
            "start_at": [9],
            "theme": ["buried"],
            "league_id": [league.pk for league in self.leagues],
            "invite": [room.league.invite],
            "embed_key": [room.league.embed_key],
            "player_id": [room.pupil.pk],
            "event_id": events,
            ("event_id", "run_id"): [
                *Run.objects.exclude(event=None).values_list("event", "pk"),
                (room.closed_event.pk, room.secret_run.pk),
                (room.closed_event.pk, room.hermits_daily.pk),
            ],
            "series_id": [room.series.pk, room.site_series.pk],
            "table": ["results", "moves", "puzzles"],
            "extension": ["csv"],
            "token_id": [self.viewer.tokens.get().pk if self.viewer else 1],
            # A league's saved set, and the admin's. It turns others away before it reads one.
            "pk": keys if self.viewer and self.viewer.is_staff else [*drafts[:2], run_ids[0]],
            "language": ["de"],
            "provider_id": ["school"],
            **dict.fromkeys(["device_id", "factor_id", "link_id"], (1,)),
            "object_id": [1],
            "app_label": ["games", "auth"],
            **dict.fromkeys(["content_type_id", "url", "uidb64", "token"], ("1",)),
        }

    def _add_unplayed_sets(self):
        ensure_day("tower", self.day + timedelta(days=1))
        self.drafts = [draft_by(self.rival, generated(GAMES[game]), game=game) for game in GAMES]
        schedule(self.drafts[-1], self.day + timedelta(days=1))

    def _add_league(self, clock, kind):
        self.classroom = Classroom(clock, self.rival)
        self.leagues = [self.classroom.league]
        if not self.is_outsider:
            self.classroom.admit(self.viewer, as_owner=kind == "finished")
        elif kind == "outsider":
            # With a league of their own, they can try the other's things at its addresses.
            self.leagues.append(create_league(self.viewer, "Friends"))

    def _add_race(self, clock):
        self.room = open_room(self.rival, "tower")
        join_room(self.room.code, self.viewer or create_guest())
        join_room(self.room.code, self.classroom.hermit)
        start_race(self.room.code, self.rival)
        race_run = self.rival.runs.get(mode=Mode.RACE)
        clock.move_to(race_run.begins_at + timedelta(seconds=1))
        play(race_run, solve=24, move_ms=1, resign=False)

    def _leave_mid_run(self):
        _mid_puzzle(self.viewer.runs.get(mode=Mode.RACE))
        _mid_puzzle(start_practice(self.viewer, "tower"))
        reveal(start_training(self.viewer, "tower"))
        for game in GAMES:
            _mid_puzzle(start_daily(self.viewer, game)[0])
        reveal(start_event(self.viewer, self.classroom.secret_event)[0])

    def _finish(self):
        # The skipped puzzles are revealed, but their best lines are as secret as any.
        play(self.viewer.runs.get(mode=Mode.RACE), solve=19, skip=3, move_ms=1)
        play_daily(self.viewer, "tower", solve=19, skip=3)
        play_daily(self.viewer, "die", solve=5, detours=1)
        play_event(self.viewer, self.classroom.site_event, solve=2, detours=1)
