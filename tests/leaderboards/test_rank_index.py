"""The Redis index is right, or silent, whatever happens to Redis."""

import redis
from django.db import transaction

from games.accounts.actions.deleting import delete_player
from games.infra.prepared import Prepared
from games.leaderboards import rank_index as index_module
from games.leaderboards.actions import versions
from games.leaderboards.actions.settling import settled_leaderboard
from games.leaderboards.models import Change
from games.leaderboards.scoring import sort_key
from tests.support.leaderboards import crowd, player_named, result
from tests.support.server import eventually

BOARD = "tower/2026-12-25"


def located(index, score):
    """(ahead, tied) for a score on today's board, from Redis itself, once it can say."""
    return eventually(lambda: index.locate(BOARD, sort_key(score, 1000)))


def own_rank(name):
    return settled_leaderboard("tower", "today").row_of(player_named(name)).rank


def test_after_a_flush_and_one_score_the_board_is_whole(index):
    crowd([(score, 1000) for score in range(1, 21)])
    assert located(index, 5) == (15, 1)
    index.redis.flushall()
    result("Late", 5)
    assert (own_rank("Late"), settled_leaderboard("tower", "today").count()) == (16, 21)
    assert located(index, 5) == (15, 2)


def test_scores_reach_a_built_index_without_a_rebuild(index, monkeypatch):
    alice = result("Alice", 5)
    assert located(index, 5) == (0, 1)
    monkeypatch.delattr(type(index), "rebuild")
    result("Bob", 6)
    result("Carol", 7)
    delete_player(alice)
    assert index.locate(BOARD, sort_key(5, 1000)) == (2, 0)


def test_ranks_are_right_while_redis_is_away_and_when_it_returns_with_old_data(index, redis_server):
    result("Alice", 5)
    assert located(index, 5) == (0, 1)
    old_set = index.redis.dump(f"ranks:{BOARD}")
    redis_server.stop()
    result("Bob", 6)
    assert (index.locate(BOARD, 0), own_rank("Alice")) == (None, 2)
    redis_server.start()
    with redis.Redis.from_url(redis_server.url) as client:
        client.restore(f"ranks:{BOARD}", 0, old_set)
    assert own_rank("Alice") == 2
    assert located(index, 5) == (1, 1)


def test_an_index_from_a_history_that_the_database_never_had_is_not_trusted(index):
    result("Alice", 5)
    with transaction.atomic():
        result("Bob", 6)
        assert located(index, 5) == (1, 1)
        transaction.set_rollback(True)
    result("Carol", 4)
    assert own_rank("Alice") == 1
    assert located(index, 5) == (0, 1)


def during_rebuild(index, monkeypatch, happening):
    """Rebuild in batches of two, with something happening after the first rows are in."""
    monkeypatch.setattr(index_module, "_MEMBERS_A_COMMAND", 2)
    pipeline, batches = index.redis.pipeline, iter([None, None, happening])

    def interrupted(**options):
        if step := next(batches, None):
            step()
        return pipeline(**options)

    with monkeypatch.context() as patch:
        patch.setattr(index.redis, "pipeline", interrupted)
        index.rebuild(BOARD)


def test_scores_that_race_a_rebuild_are_not_lost(index, monkeypatch):
    players = crowd([(score, 1000) for score in range(10, 0, -1)])

    def arrivals():
        result("First", 50)
        result("Last", 1)
        delete_player(players[0])
        delete_player(players[8])

    during_rebuild(index, monkeypatch, arrivals)
    assert index.locate(BOARD, sort_key(1, 1000)) == (8, 2)  # 50, and 9 down to 3.


def test_a_rebuild_that_a_flush_cut_in_two_is_thrown_away(index, monkeypatch):
    crowd([(score, 1000) for score in range(10, 0, -1)])
    during_rebuild(index, monkeypatch, index.redis.flushall)
    assert not index.redis.exists(f"ranks:{BOARD}")
    assert located(index, 1) == (9, 1)


def test_an_index_far_behind_catches_up_over_several_reads(index, monkeypatch):
    result("Alice", 5)
    assert located(index, 5) == (0, 1)
    monkeypatch.setattr(index_module, "CHANGES_A_READ", 4)
    monkeypatch.setattr(index_module, "_changes_since", Prepared(index_module._changes_since.build))
    crowd([(9, 1000)] * 10)
    assert [index.locate(BOARD, sort_key(5, 1000)) for _ in range(3)] == [None, None, (10, 1)]


def test_old_changes_are_dropped_and_an_index_that_needs_them_is_rebuilt(index, monkeypatch):
    monkeypatch.setattr(versions, "CHANGES_KEPT", 10)
    monkeypatch.setattr(versions, "_PRUNE_EVERY", 1)
    result("Alice", 5)
    assert located(index, 5) == (0, 1)
    crowd([(9, 1000)] * 200)
    assert Change.objects.count() == 10
    assert own_rank("Alice") == 201
    assert located(index, 5) == (200, 1)


def test_a_large_board_is_rebuilt_while_sql_answers(transactional_db, index, monkeypatch):
    monkeypatch.setattr(index_module, "REBUILT_IN_REQUEST", 5)
    crowd([(score, 1000) for score in range(1, 21)])
    assert own_rank("p4") == 16
    assert located(index, 5) == (15, 1)
    eventually(lambda: not index.redis.exists(f"ranks:{BOARD}:rebuilding"))
