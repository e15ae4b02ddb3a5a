"""The audit against a live site, honest and then tampered with."""

import os
import subprocess
import sys
from datetime import timedelta
from itertools import count

import pytest

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.players import create_guest, merge_guest, sign_up
from games.audit import results
from games.dailies.actions.days import today
from games.dailies.models import Day
from games.leaderboards.actions.standings import refresh_day, refresh_standings
from games.leaderboards.models import Entry
from games.moderation.actions import decisions
from games.runs.models import Run
from solvers.commitment import commitment
from tests.audit.conftest import DATE, audit
from tests.support.api import PASSWORD
from tests.support.play import account, play_daily
from tests.support.staff import moderator


def failure(url, *flags):
    passed, printed = audit(url, "tower", DATE, *flags)
    assert not passed, printed
    return printed


def edit_set(run, edit, recommit=False, **fields):
    puzzle_set = run.puzzle_set
    edit(puzzle_set.puzzles)
    vars(puzzle_set).update(fields)
    puzzle_set.save()
    if recommit:
        forged = commitment(puzzle_set.seed, puzzle_set.puzzles)
        Day.objects.filter(pk=run.day_id).update(commitment=forged)


def edit_run(run, **fields):
    Run.objects.filter(pk=run.pk).update(**fields)
    refresh_standings(run.player)


def repeat_a_puzzle(puzzles):
    puzzles[59] = puzzles[58]


def test_an_honest_day_holds(site, runs):
    passed, printed = audit(site.url, "tower", DATE, "--commitment", runs["Ada"].day.commitment)
    assert passed, printed
    assert [line.split()[:2] for line in printed.splitlines()[:5]] == [
        ["ok", check] for check in ("commitment", "generator", "pars", "runs", "leaderboard")
    ]
    assert "3 replayed" in printed


def test_an_honest_day_of_die_holds_across_pages(site, clock, monkeypatch):
    monkeypatch.setattr("games.review.api.EXPORT_PAGE", 2)
    for detours in range(5):
        play_daily(account(f"Roller{'abcde'[detours]}"), "die", solve=5, detours=detours)
    play_daily(account("Quitter"), "die", solve=1)
    clock.shift(timedelta(days=1))
    passed, printed = audit(site.url, "die")
    assert passed, printed
    assert "5 replayed" in printed


def test_a_run_that_timed_out_and_was_cut_short_by_the_close_holds(site, clock):
    play_daily(account("Ada"), solve=1, resign=False)
    late = site.api.sign_up("Bo")
    with site.connect(late, late.start()) as socket:
        socket.command("next")
    clock.shift(timedelta(days=1))
    passed, printed = audit(site.url)
    assert passed, printed
    assert "2 replayed" in printed


def test_a_third_game_is_audited_with_no_code_of_its_own(site, clock, toy):
    play_daily(account("Ada"), toy.name, solve=3)
    clock.shift(timedelta(days=1))
    assert audit(site.url, toy.name)[0]


def test_a_day_holds_after_merges_bans_deletions_and_holds(site, clock, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    maud, early, rival, late = moderator(), create_guest(), create_guest(), create_guest()
    ada, bo, cy, di, ed = map(account, ["Ada", "Bo", "Cy", "Di", "Ed"])
    played = {each: play_daily(each, solve=2) for each in (early, rival, late, bo, cy, di, ed)}
    play_daily(account("Bot"), solve=9, move_ms=1)
    merge_guest(early, ada)
    merge_guest(rival, bo)
    clock.shift(timedelta(days=1))
    sign_up("Late", PASSWORD, late)
    decisions.rename(maud, bo, "Rude")
    decisions.ban(maud, cy, "A solver")
    decisions.remove_run(maud, played[di], "A solver")
    delete_player(ed)
    passed, printed = audit(site.url)
    assert passed, printed
    assert "2 rows rebuilt" in printed


@pytest.mark.parametrize("decide", [decisions.ban, decisions.rename])
def test_a_decision_in_the_middle_of_the_audit_is_not_taken_for_a_lie(
    site, runs, monkeypatch, decide
):
    waiting, replayer = [runs["Ada"].player], results.Replayer

    def after_the_leaderboard_is_read(*args):
        if waiting:
            decide(moderator(), waiting.pop(), "Rude")
        return replayer(*args)

    monkeypatch.setattr(results, "Replayer", after_the_leaderboard_is_read)
    passed, printed = audit(site.url)
    assert passed, printed
    assert not waiting


def test_a_leaderboard_that_is_wrong_in_a_new_way_each_time_still_fails(runs, stand_in):
    times = count(1)
    url = stand_in(f"tower/{DATE}", lambda page: page["results"][0].update(time_ms=next(times)))
    assert "changed each time" in failure(url)


@pytest.mark.parametrize(
    ("field", "cause"),
    [("ends_at", f"which is {DATE} nowhere"), ("closes_at", "not 30 minutes after its end")],
)
def test_a_day_that_was_kept_open_is_named(runs, stand_in, field, cause):
    url = stand_in(f"days/{DATE}", lambda day: day.update({field: "2026-12-28T00:00:00Z"}))
    assert cause in failure(url)


def test_a_void_day_holds_with_nobody_ranked(site, runs):
    Day.objects.update(is_void=True)
    refresh_day(Day.objects.get(pk=runs["Ada"].day_id))
    passed, printed = audit(site.url)
    assert passed, printed
    assert "void" in printed


def test_the_command_shows_progress_and_needs_no_database(site, runs, tmp_path):
    def run_command():
        return subprocess.run(
            [sys.executable, "manage.py", "audit", site.url, "tower", DATE],
            env={
                **os.environ,
                "DJANGO_SETTINGS_MODULE": "config.settings",
                "FEWEST_DATA_DIR": str(tmp_path),
                "DATABASE_URL": "",
            },
            capture_output=True,
            text=True,
        )

    honest = run_command()
    assert honest.returncode == 0, honest.stderr
    assert "Replaying runs" in honest.stderr
    assert not list(tmp_path.glob("*.sqlite3"))
    edit_run(runs["Bo"], score=99)
    assert run_command().returncode == 1


def test_a_changed_puzzle_breaks_the_commitment(site, runs):
    edit_set(runs["Ada"], repeat_a_puzzle)
    printed = failure(site.url)
    assert "not to the commitment" in printed
    assert "Puzzle 60 is not the one that the seed generates" in printed
    assert printed.endswith("does not hold: commitment, generator.")


def test_a_set_forged_with_its_commitment_is_caught_only_by_the_noted_one(site, runs):
    noted = runs["Ada"].day.commitment
    edit_set(runs["Ada"], repeat_a_puzzle, recommit=True, generator="")
    assert audit(site.url)[0]
    assert "not to the commitment that you noted" in failure(site.url, "--commitment", noted)


def test_a_wrong_par_is_named(site, runs):
    edit_set(runs["Ada"], lambda puzzles: puzzles[59].update(par=13), recommit=True, generator="")
    printed = failure(site.url)
    assert "Puzzle 60 has a wrong par: it says 13, but takes 12" in printed
    assert printed.endswith("does not hold: pars.")


def test_an_edited_score_is_named(site, runs):
    edit_run(runs["Bo"], score=99)
    printed = failure(site.url)
    assert f"{runs['Bo'].id} by Bo: its score is given as 99, but its moves score 4" in printed
    assert "The row of Bo has rank 1, but the replays give 2" in printed


def test_an_edited_time_is_named(site, runs):
    edit_run(runs["Cy"], time_ms=1999)
    assert "by Cy: its time is given as 1999 ms, but its moves took 2000 ms" in failure(site.url)


def test_a_row_edited_apart_from_its_run_is_named(site, runs):
    Entry.objects.filter(player=runs["Bo"].player).update(time_ms=5)
    printed = failure(site.url)
    assert "The row of Bo has time_ms 5, but the replays give 2000" in printed
    assert printed.endswith("does not hold: leaderboard.")


def test_an_illegal_move_is_named_and_no_other_player_is_blamed(site, runs):
    reveal, _, *rest = runs["Ada"].log.split()
    edit_run(runs["Ada"], log=" ".join([reveal, "m500,00", *rest]))
    printed = failure(site.url)
    assert "by Ada: event 2 of its log is an illegal move" in printed
    assert "Bo" not in printed


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda log: log.replace("m500", "m50000", 1), "event 2 of its log is impossible"),
        (lambda log: log.replace(" ", ",401 ", 1), "0 to 400 ms back"),
        (lambda log: log.rpartition("r")[0], "does not end with a result"),
    ],
    ids=["late move", "too much credit", "unfinished"],
)
def test_a_log_against_the_rules_is_named(site, runs, edit, cause):
    edit_run(runs["Bo"], log=edit(runs["Bo"].log))
    assert cause in failure(site.url)


def test_a_run_begun_outside_its_day_is_named(site, runs):
    edit_run(runs["Bo"], begins_at=runs["Bo"].begins_at - timedelta(days=1))
    assert "outside its day" in failure(site.url)


def test_two_rows_swapped_in_the_database_are_named(site, runs):
    ada, bo = (
        Entry.objects.get(player__name=name, board=f"tower/{DATE}") for name in ("Ada", "Bo")
    )
    ada.sort_key, bo.sort_key = bo.sort_key, ada.sort_key
    Entry.objects.bulk_update([ada, bo], ["sort_key"])
    printed = failure(site.url)
    assert "Rows are out of order: Bo is listed above Ada" in printed
    assert "The row of Ada has rank 2, but the replays give 1" in printed


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda rows: rows.insert(0, rows.pop(1)), "Rows are out of order: Bo is listed above Ada"),
        (lambda rows: rows.remove(rows[0]), "by Ada is missing from the leaderboard"),
        (lambda rows: rows.append(rows[2]), "The row of Cy is listed twice"),
        (lambda rows: rows[0].update(run="made-up"), "The row of Ada has no valid run behind it"),
        (lambda rows: rows[0].update(name="Eve"), "has name Eve, but the replays give Ada"),
        (lambda rows: rows[2].update(rank=3), "The row of Cy has rank 3, but the replays give 2"),
    ],
    ids=["swapped", "dropped", "doubled", "invented", "renamed", "tie broken"],
)
def test_a_leaderboard_altered_on_its_way_out_is_named(runs, stand_in, alter, cause):
    assert cause in failure(stand_in(f"tower/{DATE}", lambda page: alter(page["results"])))


def test_an_open_day_gives_its_commitment_to_note(site):
    assert f"--commitment {today('tower').commitment}" in failure(site.url)
