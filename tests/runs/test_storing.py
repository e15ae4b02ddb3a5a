from datetime import timedelta

import pytest

from games.accounts.actions.players import create_guest, merge_guest
from games.accounts.models import Player
from games.engine.events import Kind
from games.engine.live import Command
from games.leaderboards.models import Entry
from games.runs.actions import storing
from games.runs.actions.starting import create_run
from games.runs.models import Mode, Run, Verdict
from games.runs.signals import runs_ended
from tests.support.jobs import run_jobs
from tests.support.play import account, play_daily


def resignation(run):
    live = run.live()
    live.submit(Command(Kind.RESIGN, live.state.seq + 1), live.state.at + 1)
    return live.take_write()


@pytest.fixture
def faulty_receiver():
    def fail(**_):
        raise ValueError("A fault in a feature.")

    runs_ended.connect(fail)
    yield lambda: runs_ended.disconnect(fail)
    runs_ended.disconnect(fail)


@pytest.mark.parametrize("ghost_id", ["0" * 20, "f" * 20])
def test_a_daily_that_ends_together_with_a_ghost_run_on_its_set_ranks(db, clock, ghost_id):
    daily = play_daily(account("Ada"), solve=1, resign=False)
    ghost = create_run(account("Bo"), daily.puzzle_set, Mode.GHOST, id=ghost_id)
    assert len(storing.store_endings([resignation(ghost), resignation(daily)])) == 2
    assert Entry.objects.get(board="tower/2026-12-25").run_id == daily.pk


def test_a_late_merge_never_locks_a_player_after_a_run(db, clock, monkeypatch):
    ada, guest = account("Ada"), create_guest()
    run, steps = play_daily(guest, solve=1, resign=False), []
    owners, append = storing._owners, storing.append_events

    def merge_once_read(run_ids):
        found = owners(run_ids)
        merge_guest(guest, ada)
        monkeypatch.setattr(Player.objects, "lock_all", lambda ids: steps.append(set(ids)))
        return found

    def noted(writes):
        steps.append(f"append at {Run.objects.get().seq}")
        return append(writes)

    monkeypatch.setattr(storing, "_owners", merge_once_read)
    monkeypatch.setattr(storing, "append_events", noted)
    assert storing.store(resignation(run))
    appending = f"append at {run.seq}"  # Twice, because the first was rolled back with its locks.
    assert steps == [{guest.pk}, appending, {guest.pk, ada.pk}, appending]
    assert Entry.objects.get(board="tower/2026-12-25").player == ada


def test_the_last_move_is_acknowledged_though_a_receiver_raises(site, faulty_receiver):
    ada = site.api.sign_up("Ada")
    client = site.connect(ada, ada.start())
    client.solve_next()
    assert client.command("resign")["phase"] == "finished"
    assert ada.get("/leaderboards/tower/today/me").status_code == 404
    faulty_receiver()
    run_jobs()
    assert ada.get("/leaderboards/tower/today/me").json()["score"] == 2


def test_an_ending_that_is_announced_late_is_still_checked(db, clock, settings, faulty_receiver):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    play_daily(account("Bot"), solve=8, move_ms=1)
    faulty_receiver()
    clock.shift(timedelta(seconds=1))
    run_jobs()
    assert Run.objects.get().verdict == Verdict.HELD
    assert not Entry.objects.exists()
