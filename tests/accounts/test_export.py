import json
import threading

import httpx
import pytest
from django.db import OperationalError

from games.accounts.actions.credentials import issue_token
from games.runs.actions.starting import start_daily, start_practice
from tests.support.downloads import download_of
from tests.support.pages import visiting_as
from tests.support.play import account, play, solution


def test_it_holds_the_players_moves_and_no_secret(db, clock):
    alice = account("Alice")
    secret = issue_token(alice, "bot")
    run = play(start_daily(alice, "die")[0], solve=1, resign=False)
    first, *unseen = run.puzzle_set.puzzles
    export = download_of(alice)
    [puzzle] = export["runs"][0]["puzzles"]
    assert puzzle["puzzle"] == first
    assert [move["move"] for move in puzzle["moves"]] == solution("die", first)
    assert export["tokens"][0]["label"] == "bot"
    text = json.dumps(export)
    secrets = [run.puzzle_set.seed, alice.password, secret, alice.tokens.get().digest]
    secrets += [json.dumps(puzzle["grid"]) for puzzle in unseen]
    assert [secret for secret in secrets if secret in text] == []


def download(site, player):
    cookies = {name: each.value for name, each in visiting_as(player).cookies.items()}
    return httpx.stream("GET", f"{site.url}/account/data", cookies=cookies, timeout=60)


def test_a_download_in_many_chunks_is_one_whole_document(site, monkeypatch):
    monkeypatch.setattr("games.accounts.queries.export._CHUNK_BYTES", 1)
    monkeypatch.setattr("games.runs.queries.export._RUNS_A_QUERY", 2)
    zoe = account("Zoë")
    runs = [play(start_practice(zoe, "tower"), solve=1) for _ in range(5)]
    with download(site, zoe) as answer:
        export = json.loads(answer.read())
    assert export["name"] == "Zoë"
    assert [run["id"] for run in export["runs"]] == [run.id for run in runs]


def test_a_download_is_made_as_it_is_read_and_stops_when_its_reader_leaves(site, monkeypatch):
    made, stopped = [], threading.Event()

    def endless(player):
        try:
            for number in range(10_000):
                made.append(number)
                yield {"padding": "x" * 100_000}
        finally:
            stopped.set()

    monkeypatch.setattr("games.runs.receivers.exported_runs", endless)
    with download(site, account("Ada")) as answer:
        assert next(answer.iter_raw()).startswith(b'{"exported_at"')
        assert site.api.get("/leaderboards/tower/today").status_code == 200
    assert stopped.wait(30)
    assert len(made) < 1000


def test_a_download_that_fails_midway_never_looks_complete(site, monkeypatch):
    def failing(player):
        yield {"padding": "x" * 100_000}
        raise OperationalError

    monkeypatch.setattr("games.runs.receivers.exported_runs", failing)
    with download(site, account("Ada")) as answer, pytest.raises(httpx.RemoteProtocolError):
        answer.read()
