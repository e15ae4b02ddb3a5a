"""Only the last test is given a database, so a query would fail any other."""

import json

import pytest
from django.core.management import CommandError, call_command

from games.engine.rules import GAMES
from games.runs.models import Verdict
from tests.solvers.support import DIE, TOWER, seed
from tests.support.play import detour, solution
from tests.support.trust import TWENTY_STRAIGHT, play_as

PUZZLES = GAMES["tower"].solver.generate(seed(1), "tower-1")


def timed(puzzle, moves, first_ms=3000, move_ms=500):
    times = (first_ms + move_ms * index for index in range(len(moves)))
    return {
        "puzzle": puzzle,
        "moves": [{"move": m, "at_ms": t} for m, t in zip(moves, times, strict=True)],
    }


def straight(count, **pace):
    return {"puzzles": [timed(each, solution("tower", each), **pace) for each in PUZZLES[:count]]}


@pytest.fixture
def judge(tmp_path, capsys):
    def run(content, game="tower", status=0):
        path = tmp_path / "runs"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            call_command("judge", game, str(path))
        except SystemExit as stop:
            assert stop.code == status  # noqa: PT017
        else:
            assert status == 0
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()], err

    return run


def lines(*runs):
    return "".join(f"{json.dumps(run)}\n" for run in runs)


def test_each_run_gets_a_finding_with_its_reasons(judge):
    runs = straight(8), straight(20), straight(20, first_ms=120, move_ms=120), {"puzzles": []}
    (clear, confirm, hold, empty), err = judge(lines(*runs))
    assert (clear, empty, err) == ({"finding": "clear", "reasons": []}, clear, "")
    assert (confirm["finding"], hold["finding"]) == ("confirm", "hold")
    assert confirm["reasons"][0].startswith("Few people play this well. On puzzles 1 to 20")
    assert "times as quickly as new players" in hold["reasons"][0]


def test_a_puzzle_that_is_not_solved_in_par_was_lost(judge):
    def run(spoil):
        return {"puzzles": [timed(p, spoil(p, solution("tower", p)), 1, 1) for p in PUZZLES[:20]]}

    spoilers = (
        lambda p, line: line[:-1],
        lambda p, line: [],
        lambda p, line: detour("tower", p) + line,
    )
    answers, _ = judge(lines(*map(run, spoilers)))
    assert [answer["finding"] for answer in answers] == ["clear"] * 3


def test_a_stated_par_is_not_believed(judge):
    run = {"puzzles": [timed({**TOWER, "par": 12}, ["01"])] * 30}
    assert judge(lines(run))[0] == [{"finding": "clear", "reasons": []}]


@pytest.mark.parametrize(
    "saved",
    [
        lambda run: json.dumps(run, indent=2),
        lambda run: json.dumps([run], indent=2),
        lambda run: f"\r\n{json.dumps(run)},\r\n\r\n".encode("utf-8-sig"),
        lambda run: json.dumps(run).encode("utf-16"),
        lambda run: f"# Ada, on Friday\n{json.dumps(run)[:-1]},}}",
    ],
)
def test_a_file_as_it_is_saved_gives_the_same(judge, saved):
    assert judge(saved(straight(20))) == judge(lines(straight(20)))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("nonsense", "This is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"runs": []}', "missing required field `puzzles`"),
        ({"puzzle": DIE, "moves": []}, 'Puzzle 1: The puzzle has no "heights"'),
        (timed(TOWER, ["21"]), 'Move 1, "21": The right peg has no ball'),
        (timed(TOWER, ["N"]), 'Move 1, "N", is no move of Tower'),
        (timed(TOWER, ["02", "20"], move_ms=-1), "Its times go backwards"),
        (timed(TOWER, ["01"], first_ms=-1), "$.puzzles[0].moves[0].at_ms"),
        (timed(TOWER, ["01"], first_ms=float("nan")), "$.puzzles[0].moves[0].at_ms"),
        (timed({**TOWER, "goal": TOWER["start"]}, []), "solved before the first move"),
        (json.dumps({"puzzles": [timed(TOWER, [])] * 201}), "200 puzzles at most"),
    ],
    ids=range(11),
)
def test_a_bad_run_is_named_and_the_others_are_judged(judge, bad, cause):
    line = bad if isinstance(bad, str) else json.dumps({"puzzles": [bad]})
    answers, err = judge(f"{line}\n{lines(straight(1))}", status=1)
    assert len(answers) == 1
    assert err.startswith("error: line 1: ")
    assert cause in err


def test_an_empty_file_is_refused(judge):
    with pytest.raises(CommandError, match="holds no runs"):
        judge("\n")


def test_a_review_is_judged_as_the_site_judged_its_run(api, clock, judge):
    ada = api.sign_up("Ada")
    run = play_as(TWENTY_STRAIGHT, ada.start(), clock)
    [answer], _ = judge(ada.get(f"/runs/{run.id}/review").content)
    assert run.verdict == Verdict.HELD
    assert answer == {"finding": "confirm", "reasons": run.hold.sentences}
