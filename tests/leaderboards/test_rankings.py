"""The Redis index, SQL and a plain sort must agree, whatever has happened."""

from datetime import date, timedelta

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.players import create_guest, merge_guest
from games.accounts.models import Player
from games.dailies.actions.days import ensure_day
from games.dailies.models import Day
from games.engine.rules import rules_for
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.actions.standings import refresh_day, refresh_standings
from games.leaderboards.queries.placings import day_placings
from games.leaderboards.queries.rankings import SiteRanking
from tests.support.leaderboards import TODAY, player_named, ranks, result

# Six days of one week, so that its best five matter, and one of the month before.
DATES = [date(2026, 11, 30), *(date(2026, 12, 21) + timedelta(days=n) for n in range(6))]
LAST = DATES[-1]
PERIODS = {
    LAST.isoformat(): ([LAST], None),
    "2026-W52": (DATES[1:], 5),
    "2026-12": (DATES[1:], 20),
    "all-time": (DATES, len(DATES)),
    "best": (DATES, None),
}
NAMES = st.sampled_from(["Ann", "Ben", "Cat", "Dan", "Eve"])
OUTCOMES = st.tuples(st.sampled_from([0, 2, 100, 102]), st.sampled_from([0, 1, 2**35]))
STEPS = st.one_of(
    st.tuples(st.just("finish"), NAMES, st.dictionaries(st.sampled_from(DATES), OUTCOMES)),
    st.tuples(st.just("finish"), NAMES, st.fixed_dictionaries(dict.fromkeys(DATES, OUTCOMES))),
    st.tuples(st.just("merge"), NAMES, OUTCOMES),
    st.tuples(st.sampled_from(["ban", "delete"]), NAMES),
    st.tuples(st.just("void"), st.sampled_from(DATES)),
    st.tuples(st.sampled_from(["flush", "check"])),
)


class History:
    """Does each thing to the site, and to a plain record from which the boards are sorted."""

    def __init__(self, game, index):
        self.game, self.rules, self.index = game, rules_for(game), index
        self.results, self.banned, self.voided = {}, set(), set()

    def finish(self, name, outcomes):
        for on, outcome in outcomes.items():
            if on not in self.results.setdefault(name, {}):
                self.results[name][on] = outcome
                result(name, *outcome, self.game, on)

    def merge(self, name, outcome):
        if name not in self.banned:
            merge_guest(result(create_guest(), *outcome, self.game, LAST), player_named(name))
            self.results.setdefault(name, {}).setdefault(LAST, outcome)

    def ban(self, name):
        self.banned ^= {name}
        Player.objects.filter(pk=player_named(name).pk).update(is_banned=name in self.banned)
        refresh_standings(player_named(name))

    def delete(self, name):
        self.results.pop(name, None)
        self.banned.discard(name)
        delete_player(player_named(name))

    def void(self, on):
        self.voided ^= {on}
        Day.objects.filter(game=self.game, date=on).update(is_void=on in self.voided)
        refresh_day(ensure_day(self.game, on))

    def flush(self):
        self.index.redis.flushall()

    def sorted_plainly(self, dates, counted):
        """Each player's (rank, rows tied with theirs), by name."""
        worth = self.rules.points if counted else self.rules.merit
        keys = {}
        for name, results in self.results.items():
            played = [results[on] for on in dates if on in results and on not in self.voided]
            days = sorted((-worth(score), time) for score, time in played)[: counted or 1]
            if days and name not in self.banned:
                keys[name] = tuple(map(sum, zip(*days, strict=True)))
        everyone = sorted(keys.values())
        return {name: (everyone.index(key) + 1, everyone.count(key)) for name, key in keys.items()}

    def check(self):
        for slug, period in PERIODS.items():
            expected = self.sorted_plainly(*period)
            board = settled_leaderboard(self.game, slug)
            rows = board.page_after().rows
            assert board.count() == len(rows)
            assert sorted(ranks(rows)) == sorted((rank, n) for n, (rank, _) in expected.items())
            for row in rows:
                self.check_row(board, row, *expected[row.name])
            if rows:
                assert board.page_after(rows[0].place).rows == rows[1:]

    def check_row(self, board, row, rank, tied):
        key = row.place.sort_key
        assert SiteRanking(board.name).locate_in_sql(key) == (rank - 1, tied)
        # The first ask after a flush builds the set, and leaves the answer to SQL.
        indexed = self.index.locate(board.name, key) or self.index.locate(board.name, key)
        assert indexed == (rank - 1, tied)
        if board.day:
            placings = day_placings(player_named(row.name), self.game, [LAST])
            assert placings == {LAST: (rank, board.count())}


@pytest.mark.parametrize("game", ["tower", "die"])
def test_any_history_ranks_alike_in_redis_in_sql_and_by_a_plain_sort(index, clock, game):
    clock.shift(LAST - TODAY)
    for on in DATES:
        ensure_day(game, on)

    @settings(max_examples=12)
    @given(st.lists(STEPS, min_size=10, max_size=20))
    def holds(steps):
        # Redis is not rolled back, so each history also meets the last one's sets.
        with transaction.atomic():
            history = History(game, index)
            for number, (action, *arguments) in enumerate(steps, 1):
                getattr(history, action)(*arguments)
                if number % 5 == 0 or number == len(steps):
                    history.check()
            transaction.set_rollback(True)

    holds()
