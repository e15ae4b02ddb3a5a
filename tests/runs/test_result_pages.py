import json
import re
from datetime import date, timedelta
from html import unescape

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.actions.players import merge_guest
from games.curation.actions.drafts import start_test
from games.dailies.models import Day, SetAccess
from games.leaderboards.actions.standings import refresh_standings
from games.races.actions.ghosts import race_any_ghost
from games.runs.actions.starting import start_archive, start_daily, start_practice
from games.runs.models import Run, Verdict
from tests.support import rooms
from tests.support.api import PASSWORD
from tests.support.pages import figure, guest_visit, visiting_as, words
from tests.support.play import account, play, play_daily

pytestmark = pytest.mark.usefixtures("api")


@pytest.fixture
def alice():
    return account("Alice")


def result(run, client=None):
    run.refresh_from_db()
    return (client or visiting_as(run.player)).get(f"/runs/{run.id}/result")


def test_it_gives_rank_percentile_streak_and_the_days_scores(alice):
    for name, solve in [("Bob", 3), ("Cat", 1), ("Dan", 1), ("Eve", 0)]:
        play_daily(account(name), solve=solve, skip=1)
    page = result(play_daily(alice, solve=2))
    assert [figure(page, part) for part in ("rank", "percentile", "streak")] == ["2", "75", "1"]
    assert "0: 1. 2: 2. 4: 1, with this run. 7: 1." in page.text


def rank_on_the_page(page):
    return int(re.search(r"(\d+) Alice", words(page))[1])


def test_one_rank_everywhere(api, alice):
    for name, move_ms in [("Bob", 300), ("Cat", 300), ("Dan", 500), ("Eve", 700)]:
        play_daily(account(name), solve=2, move_ms=move_ms)
    run = play_daily(alice, solve=2, move_ms=500)

    def listed(query):
        rows = api.get(f"/leaderboards/tower/today{query}").json()["results"]
        return next(row["rank"] for row in rows if row["name"] == "Alice")

    assert {
        int(figure(result(run), "rank")),
        int(figure(result(run, Client()), "rank")),
        int(figure(Client().get("/players/Alice"), "rank")),
        rank_on_the_page(Client().get("/leaderboards/tower/today")),
        listed(""),
        listed("?around=Alice&limit=1"),
        api.sign_in("Alice").get("/leaderboards/tower/today/me").json()["rank"],
    } == {3}


def test_a_guest_is_told_the_rank_they_would_have_and_takes_it_there(alice):
    play_daily(alice, solve=3)
    guest, client = guest_visit()
    run = play_daily(guest, solve=2)
    page = result(run, client)
    assert "Would rank 2 of 2" in words(page)
    assert "4: 1, with this run" in page.text
    fields = {"name": "Bob", "password": PASSWORD, "next": page.request["PATH_INFO"]}
    assert "Rank 2 of 2" in words(client.post("/sign-up", fields, follow=True))


def test_a_guest_is_not_promised_a_place_on_a_closed_day(clock):
    guest, client = guest_visit()
    run = play_daily(guest, solve=2)
    clock.shift(timedelta(days=1))
    assert "This day has closed" in words(result(run, client))


def test_the_share_text_tells_how_it_went_and_links_to_the_result(alice, clock):
    play_daily(alice, solve=1)
    clock.shift(timedelta(days=1))
    run = play_daily(alice, solve=2, skip=3)
    assert result(run).context["share_text"].splitlines() == [
        "Fewest Tower, 26 Dec 2026",
        "Score 4 in 2.0 s · rank 1 of 1",
        "🟩🟩❌❌❌",
        "🔥 2 days in a row",
        f"http://testserver/runs/{run.id}/result",
    ]


def test_a_guest_shares_no_rank_and_no_link_that_others_cannot_open():
    guest, client = guest_visit()
    text = result(play_daily(guest, "die", solve=5, detours=1), client).context["share_text"]
    assert "rank" not in text
    assert text.splitlines()[2:] == ["🟡🟩🟩🟩🟩", "http://testserver/"]


def test_a_shared_result_has_a_preview_and_no_spoiler(alice):
    run = play_daily(alice, "die", solve=5)
    page = result(run, Client())
    assert 'og:title" content="Alice played Fewest Die, 25 Dec 2026"' in page.text
    assert "Extra 0 in " in page.text
    assert f"/runs/{run.id}/review" not in page.text
    for text in (page.text, result(run).text):
        assert run.puzzle_set.seed not in text
        for puzzle in run.puzzle_set.puzzles:
            assert json.dumps(puzzle["grid"])[1:-1] not in unescape(text)


def test_a_secret_run_that_is_on_no_leaderboard_does_not_exist_for_others(alice):
    begun, _ = start_daily(alice, "die")
    guests = play_daily(guest_visit()[0], solve=1)
    assert [result(run, Client()).status_code for run in (begun, guests)] == [404, 404]
    assert Client().get("/runs/%00/result").status_code == 404


def test_an_open_run_leads_back_to_play(alice):
    run, _ = start_daily(alice, "tower")
    assert result(run).url == f"/runs/{run.id}/play"


@pytest.mark.parametrize(
    ("verdict", "said"), [(Verdict.HELD, "is held"), (Verdict.REMOVED, "removed this run")]
)
def test_a_verdict_and_its_reason_are_told_to_the_player_alone(alice, clock, verdict, said):
    run = play_daily(alice, solve=1)
    Run.objects.update(verdict=verdict, verdict_reason="Too <b>fast</b>.")
    refresh_standings(alice)
    page = result(run)
    assert said in page.text
    assert "Too &lt;b&gt;fast" in page.text
    assert figure(page, "rank") is None
    assert result(run, Client()).status_code == 404
    clock.shift(timedelta(days=1))
    assert "Too &lt;b&gt;fast" not in result(run, Client()).text


def test_a_void_day_is_explained(alice):
    run = play_daily(alice, solve=1)
    Day.objects.update(is_void=True)
    assert "declared void" in words(result(run))


def test_staff_who_saw_the_set_are_told_why_they_have_no_rank(alice):
    run, _ = start_daily(alice, "tower")
    earlier = timezone.now() - timedelta(minutes=1)
    SetAccess.objects.create(player=alice, puzzle_set=run.puzzle_set, at=earlier)
    assert "saw this set as staff" in words(result(play(run, solve=1)))


def test_a_merged_run_does_not_borrow_the_rank_of_the_accounts_own(alice):
    play_daily(alice, solve=1)
    guest, _ = guest_visit()
    run = play_daily(guest, solve=2)
    merge_guest(guest, alice)
    assert "kept but not ranked" in words(result(run))


def test_an_abandoned_run_has_no_score_to_share(alice):
    text = words(result(play_daily(alice, "die", solve=1)))
    assert "Abandoned" in text
    assert "still counts for your streak" in text
    assert "Share" not in text


def test_practice_shows_best_and_says_when_it_is_new(alice):
    pages = [result(play(start_practice(alice, "tower"), solve=solve)) for solve in (1, 2, 2)]
    assert ["New best" in page.text for page in pages] == [False, True, False]
    assert figure(pages[2], "best") == "4"
    assert "Practice runs are not on the leaderboards" in words(pages[2])


def test_an_archive_run_does_not_borrow_that_days_rank(alice, clock):
    play_daily(alice, solve=1)
    clock.shift(timedelta(days=1))
    page = result(play(start_archive(alice, "tower", date(2026, 12, 25)), solve=2))
    assert "Tower archive, 25 Dec 2026" in words(page)
    assert figure(page, "rank") is None


def test_it_leads_on_to_the_dailies_not_yet_played(alice):
    run = play_daily(alice, solve=1)
    text = words(result(run))
    assert ("today’s Die" in text, "today’s Tower" in text) == (True, False)
    assert f"/runs/{run.id}/review" in result(run).text


def test_the_name_leads_to_the_profile_in_that_game(alice, clock):
    run = play_daily(alice, "die", solve=5)
    clock.shift(timedelta(days=1))
    for page in (result(run), result(run, Client())):
        assert 'href="/players/Alice?game=die"' in page.text


def test_a_third_game_needs_nothing_of_its_own(alice, toy):
    assert figure(result(play_daily(alice, toy.name, solve=1)), "streak") == "1"
    assert Client().get(f"/players/Alice?game={toy.name}").status_code == 200


@pytest.mark.parametrize(
    ("game", "heading", "score_stands"),
    [("tower", "2 Score", True), ("die", "Not finished", False)],
)
def test_a_daily_that_the_days_close_ended_says_so(alice, clock, game, heading, score_stands):
    run = play_daily(alice, game, solve=1, resign=False)
    clock.shift(timedelta(hours=13))
    text = words(result(run))
    assert heading in text
    assert "The day closed at 00:30 UTC while this run was still open" in text
    assert ("Your score stands" in text) is score_stands


def test_a_run_that_was_left_idle_says_so(alice, clock):
    run = play(start_practice(alice, "die"), solve=1, resign=False)
    clock.shift(timedelta(hours=25))
    assert "left idle for 24 hours" in words(result(run))


def test_a_run_that_its_player_ended_blames_no_clock(alice, clock):
    runs = [play_daily(alice, solve=1), play_daily(alice, solve=0, game="die")]
    clock.shift(timedelta(days=2))
    assert not any("so it ended there" in words(result(run)) for run in runs)


@pytest.mark.parametrize("resign", [True, False])
@pytest.mark.parametrize("against", ["people", "ghost"])
def test_an_unfinished_die_race_has_a_result(api, alice, clock, against, resign):
    if against == "ghost":
        run = race_any_ghost(alice, "die")
    else:
        run, _ = rooms.start_race(*rooms.open_room(api, ["Bob", "Cat"], "die"), clock)
    run = play(run, solve=2, detours=1, resign=resign)
    clock.shift(timedelta(minutes=6))
    own = result(run)
    text = words(own)
    assert text.index("Behind" if against == "ghost" else "Back to the room") < text.index(
        "Extra 2 in"
    )
    assert ("The race was over before you had finished" in text) is not resign
    assert own.context["share_text"].splitlines()[1].startswith("2 solved, Extra 2 in ")
    client = visiting_as(run.player)
    client.get(f"/races/{run.race.room.code}" if run.race else "/races")
    for page in (own, result(run, Client()), client.get(f"/runs/{run.id}/review")):
        assert "2 solved" in words(page)
        assert not re.search("abandoned|no score|no result", words(page), re.IGNORECASE)


def test_practice_from_a_later_puzzle_says_where_it_began_and_counts_from_one(alice):
    run = play(start_practice(alice, "tower", 23), solve=1, skip=1)
    page = result(run)
    assert re.findall(r'title="Puzzle (\d+)', page.text) == ["1", "2"]
    assert page.context["share_text"].startswith("Fewest Tower practice from five balls\n")
    for shown in (page, Client().get(f"/runs/{run.id}/review")):
        assert "Tower practice from five balls" in words(shown)


def test_a_test_play_leads_back_to_its_set_while_that_exists(alice):
    draft = rooms.draft_opened_by("Alice")
    alice.refresh_from_db()
    run = play(start_test(alice, draft, offset=1), solve=1)
    client = visiting_as(alice)
    for page in (result(run), client.get(f"/runs/{run.id}/review")):
        assert "Tower test from the set’s puzzle 2" in words(page)
        assert page.text.count("button--primary") == 1
        link = re.search(r'button--primary" href="([^"]+)">Back to the set', page.text)[1]
        assert "Friday" in client.get(link).text
    draft.delete()
    assert "Back to the set" not in words(result(run))


def test_a_shared_result_offers_no_daily_that_the_visitor_has_played(alice):
    run, bob = play_daily(alice, solve=1), account("Bob")
    assert "Play today’s Tower" in words(result(run, visiting_as(bob)))
    play_daily(bob, solve=1)
    text = words(result(run, visiting_as(bob)))
    assert ("today’s Tower" in text, "Practise Tower" in text) == (False, True)
