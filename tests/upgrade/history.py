"""Three days in the life of a small site, over the end of a week and of a month."""

from datetime import UTC, date, datetime, timedelta

from games.accounts.actions.players import create_guest
from games.curation.actions.drafts import start_test
from games.curation.actions.scheduling import schedule, schedule_puzzles
from games.curation.puzzles import generated
from games.dailies.actions.days import ensure_day
from games.engine.events import Kind
from games.engine.live import Command
from games.engine.rules import rules_for
from games.leagues.actions import create_league, join_league
from games.moderation.actions import decisions
from games.moderation.actions.reports import report
from games.races.actions.ghosts import race_ghost
from games.races.actions.races import start_race
from games.races.actions.rooms import join_room, open_room
from games.runs.actions.settling import settle_overdue
from games.runs.actions.starting import start_archive, start_daily, start_practice
from games.runs.actions.storing import store
from games.runs.models import Mode, Run
from tests.support.play import account, play, play_daily
from tests.support.staff import TOWERS, curator, draft_by, moderator

SATURDAY = datetime(2026, 10, 31, 12, tzinfo=UTC)
SUNDAY, MONDAY = (SATURDAY + timedelta(days=days) for days in (1, 2))
COMING_DAY = date(2026, 11, 3)
BARRED_NAME = "Rudeness"
A_WHILE = timedelta(hours=1)


class History:
    def __init__(self, clock):
        self.clock = clock
        clock.move_to(SATURDAY - A_WHILE)
        self.ada, self.bo, self.sakura, self.cheat = map(account, ["Ada", "Bo", "さくら", "Cheat"])
        self.cora, self.maud, self.guest = curator(), moderator(), create_guest()
        self.league = create_league(self.ada, "Zoë's club")
        join_league(self.league, self.sakura)
        self.room = open_room(self.bo, "tower")
        for instant, part in [
            (SATURDAY, self._play_the_first_dailies),
            (SATURDAY + A_WHILE, self._curate),
            (SATURDAY + 2 * A_WHILE, self._race),
            (SUNDAY, self._play_a_curated_day),
            (SUNDAY + A_WHILE, self._play_unranked),
            (MONDAY, self._play_the_open_day),
            (MONDAY + A_WHILE, self._moderate),
        ]:
            clock.move_to(instant)
            settle_overdue(Run.objects.all())
            part()

    def _play_the_first_dailies(self):
        self.first_run = play_daily(self.ada, solve=3, skip=3)
        play_daily(self.bo, solve=2)
        play_daily(self.sakura, solve=2)  # A tie.
        play_daily(self.cheat, solve=4)
        play_daily(self.guest, solve=1)
        play_daily(self.ada, "die", solve=5, detours=1)
        play_daily(self.bo, "die", solve=1)  # Abandoned.

    def _curate(self):
        draft = draft_by(self.cora, title="Sunday's four")
        play(start_test(self.cora, draft), solve=1)
        schedule(draft, SUNDAY.date())
        schedule_puzzles("die", generated(rules_for("die")), COMING_DAY, "Still secret")
        draft_by(self.cora, TOWERS[:2], "Unfinished")

    def _race(self):
        for player in (self.bo, self.ada, self.guest):
            join_room(self.room.code, player)
        start_race(self.room.code, self.bo)
        self.clock.shift(timedelta(seconds=10))
        for solved, run in enumerate(Run.objects.filter(mode=Mode.RACE).order_by("player"), 1):
            play(run, solve=solved)

    def _play_a_curated_day(self):
        play_daily(self.ada, solve=4, move_ms=700)
        play_daily(self.cora, solve=2)  # Unranked, for having seen the set.
        self._lose_each_way(start_daily(self.sakura, "tower")[0])
        play_daily(self.sakura, "die", solve=5)

    def _lose_each_way(self, run):
        """One puzzle goes over par and one runs out of time. The day's close then ends the run."""
        live = play(run, solve=1, resign=False).live()

        def command(kind, move=""):
            live.submit(Command(kind, live.state.seq + 1, move), live.state.at + 900, credit_ms=35)

        command(Kind.NEXT)
        while attempt := live.state.attempt:
            ways = attempt.puzzle.successors(attempt.position)
            command(Kind.MOVE, next(m for m, after in ways if not attempt.puzzle.is_solved(after)))
        command(Kind.NEXT)
        assert store(live.take_write())

    def _play_unranked(self):
        play(start_practice(self.bo, "tower", start_at=9), solve=1)
        play(start_archive(self.bo, "tower", SATURDAY.date()), solve=1)
        play(race_ghost(self.sakura, self.first_run), solve=2)

    def _play_the_open_day(self):
        play_daily(self.ada, solve=2)
        self.removed = play_daily(self.sakura, solve=1)
        play_daily(self.bo, solve=2, move_ms=5)  # Held for its pace.
        self.open_run = play_daily(self.ada, "die", solve=1, resign=False)

    def _moderate(self):
        report(self.ada, self.cheat, None, "The name says it all.")
        decisions.ban(self.maud, self.cheat, "Used a solver.")
        decisions.rename(self.maud, account(BARRED_NAME), "It is rude.")
        decisions.remove_run(self.maud, self.removed, "Played by a friend.")
        decisions.void_day(self.maud, ensure_day("die", SUNDAY.date()), "The site was down.")
