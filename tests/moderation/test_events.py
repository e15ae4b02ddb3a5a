"""Runs of events in the queue, verdicts on them, and voiding an event."""

import pytest

from games.accounts.models import Player
from games.dailies.models import Event
from games.events.actions.playing import start_event
from games.gradebook.actions import judge_run
from games.gradebook.signals import Judge
from games.leaderboards.actions.settling import settled_day_leaderboard
from games.leagues.actions import create_league, join_league
from games.moderation.actions import decisions
from games.moderation.actions.reports import appeal, report
from games.moderation.cases import Suspicion, cases_for
from games.moderation.models import Decision, Measure
from games.moderation.queries import last_judge
from games.runs.models import Verdict
from tests.support.events import make_event, play_event
from tests.support.pages import visiting_as
from tests.support.play import account
from tests.support.staff import moderator
from tests.support.trust import TOO_QUICK, play_as

HARD = (5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 9, 9)


def listed(event):
    return [row.name for row in settled_day_leaderboard(event).page_after().rows]


@pytest.fixture
def maud(api):
    return moderator()


@pytest.fixture
def league(api):
    return create_league(account("Olga"), "Class 4")


@pytest.fixture
def hold(league, clock, settings):
    """Gives a held run in a new event of the league, or of the site."""
    settings.FEWEST_HOLD_SUSPECT_RUNS = True

    def held_in(where):
        player = account("Petra")
        join_league(league, player)
        event = make_event(Player.objects.get(name="Olga"), where, pars=HARD)
        run = play_as(TOO_QUICK, start_event(player, event)[0], clock)
        assert run.verdict == Verdict.HELD
        return run

    return held_in


def test_a_held_run_of_the_sites_event_is_judged_as_a_dailys(hold, maud):
    run, client = hold(None), visiting_as(maud)
    assert "Tower event, <bdi>Homework</bdi>" in client.get("/admin/queue/").text
    for address in ("/admin/games/run/", f"/admin/games/player/{run.player_id}/"):
        assert "Homework" in client.get(address).text

    address = f"/admin/games/run/{run.pk}/"
    warned = client.get(address).text
    assert "you will not rank in it" in warned
    assert "review-data" not in warned
    assert "review-data" in client.post(address, {"look": ""}, follow=True).text
    assert maud.looks.get().subject == f"Run {run.pk}"
    play_event(maud, run.event, solve=1)

    assert listed(run.event) == []
    client.post(f"/admin/games/decision/clear/{run.pk}/", {"reason": "A person"})
    assert listed(run.event) == ["Petra"]


def test_a_leagues_held_run_joins_the_queue_only_when_it_is_appealed(hold, league, maud):
    run = hold(league)
    assert cases_for(maud) == []
    visiting_as(run.player).post(f"/runs/{run.pk}/appeal", {"note": "I am quick"})
    [case] = cases_for(maud)
    assert (case.run_id, case.hold, case.kinds) == (run.pk, Suspicion.IMPOSSIBLE, {"appeal"})


def test_an_owners_verdict_is_logged_answers_the_appeal_and_can_be_overruled(hold, league, maud):
    run, owner = hold(league), Player.objects.get(name="Olga")
    appealed, reported = appeal(run.player, run, "I am quick"), report(maud, run.player, run, "Bot")
    assert last_judge(run) is None
    judge_run(run.event, run, owner, Verdict.CLEARED, "I watched her play")
    line = run.decisions.get(by_owner=True, measure=Measure.CLEAR, moderator=owner)
    assert list(line.closed_reports.all()) == [appealed]
    assert (last_judge(run), listed(run.event)) == (Judge.OWNER, ["Petra"])
    assert "Olga (league owner)" in visiting_as(maud).get("/admin/games/decision/").text

    decisions.undo(maud, line, "Nobody is that quick")
    for filed in (appealed, reported):
        decisions.dismiss_report(maud, filed, "Seen")
    assert (last_judge(run), listed(run.event)) == (Judge.MODERATOR, [])
    assert [case.run_id for case in cases_for(maud)] == [run.pk]


def test_removing_all_runs_covers_events(league, maud):
    owner = Player.objects.get(name="Olga")
    events = [make_event(owner), make_event(owner, league)]
    runs = [play_event(owner, event, solve=1) for event in events]
    removal = decisions.remove_all_runs(maud, owner, "A solver")
    assert [listed(event) for event in events] == [[], []]
    assert last_judge(runs[1]) is Judge.MODERATOR
    decisions.undo(maud, removal, "A mistake")
    assert [listed(event) for event in events] == [["Olga"], ["Olga"]]


def test_an_event_is_voided_and_restored_from_its_record(maud):
    client, event = visiting_as(maud), make_event(account("Cora"))
    play_event(account("Petra"), event, solve=1)
    address = f"/admin/games/decision/void-event/{event.pk}/"
    record = client.post(address, {"reason": "It leaked"}, follow=True)
    assert "Voided an event" in record.text
    assert listed(event) == []
    assert "void already" in client.post(address, {"reason": "Again"}).text
    client.post(f"/admin/games/decision/undo/{Decision.objects.get().pk}/", {"reason": "No"})
    assert listed(event) == ["Petra"]


def test_a_voiding_that_was_cut_short_is_finished_for_private_players_too(league, maud):
    Player.objects.filter(name="Olga").update(is_private=True)
    owner = Player.objects.get(name="Olga")
    event = make_event(owner, league)
    play_event(owner, event, solve=1)
    with pytest.MonkeyPatch.context() as restart:
        restart.setattr(decisions, "refresh_day", lambda event: None)
        decisions.void_day(maud, event, "It leaked")
    assert listed(Event.objects.get()) == ["Olga"]
    assert [decisions.finish_voidings(), decisions.finish_voidings()] == [1, 0]
    assert listed(event) == []
