import asyncio

from games.accounts.actions.players import create_guest
from games.engine.events import Kind
from games.engine.live import Command
from games.infra.clock import now_ms
from games.leaderboards.actions.settling import settled_leaderboard
from games.runs.actions.starting import start_daily, start_practice
from games.runs.models import Run
from games.runs.sockets import writer as writer_module
from tests.support.play import account, play, play_daily


def write_of(run, kind):
    live = run.live()
    live.submit(Command(kind, run.seq + 1), now_ms())
    return live.take_write()


def commit_together(writes):
    async def commit():
        writer = writer_module.Writer()
        answers = [asyncio.Future() for _ in writes]
        for write, answer in zip(writes, answers, strict=True):
            writer.commit(write, answer)
        stored = await asyncio.gather(*answers)
        await writer.close()
        return stored

    return asyncio.run(commit())


def test_waiting_writes_share_one_statement(transactional_db, clock, monkeypatch):
    runs = [start_daily(create_guest(), game)[0] for game in ("tower", "die") * 10]
    Run.objects.filter(pk=runs[0].pk).update(epoch=1)
    batch_sizes, append = [], writer_module.append_events

    def counting_append(writes):
        batch_sizes.append(len(writes))
        return append(writes)

    monkeypatch.setattr(writer_module, "append_events", counting_append)

    assert commit_together([write_of(run, Kind.NEXT) for run in runs]) == [False] + [True] * 19
    assert batch_sizes == [20]
    assert Run.objects.filter(phase="playing").count() == 19


def test_of_rival_writes_to_one_run_only_one_is_stored(transactional_db, clock):
    run, _ = start_daily(create_guest(), "tower")
    writes = [write_of(run, kind) for kind in (Kind.NEXT, Kind.NEXT, Kind.RESIGN)]

    assert sorted(commit_together(writes)) == [False, False, True]
    assert Run.objects.get().seq == 1


def test_runs_that_end_together_all_rank(transactional_db, clock):
    players = [account(name) for name in ("Ada", "Bob", "Cy")]
    runs = [play_daily(player, solve=n, resign=False) for n, player in enumerate(players, 1)]
    runs.append(play(start_practice(players[0], "tower"), solve=1, resign=False))
    Run.objects.filter(pk=runs[0].pk).update(epoch=1)

    assert commit_together([write_of(run, Kind.RESIGN) for run in runs]) == [False] + [True] * 3

    rows = settled_leaderboard("tower", "today").page_after().rows
    assert [(row.rank, row.name, row.score) for row in rows] == [(1, "Cy", 7), (2, "Bob", 4)]
    assert Run.objects.open().get() == runs[0]
    assert Run.objects.get(mode="practice").puzzle_set.is_public
