import csv
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from frontend.templatetags.kept import kept_parts
from games.curation.actions.previews import record_set_seen
from games.curation.queries import has_seen
from games.dailies.models import Event
from games.events.actions.making import give_time
from games.events.actions.playing import start_event
from games.gradebook.studying import MOVE_COLUMNS, studier
from games.leagues.actions import join_league, leave_league
from solvers.coach.mistakes import first_mistake
from tests.support.api import refusal
from tests.support.downloads import download_of, workbook_rows
from tests.support.events import HOURS, make_event, play_event
from tests.support.forms import form_on, new_browser
from tests.support.pages import visiting_as, words
from tests.support.play import account, detour, play, play_daily, reveal, solution

CLOSING = HOURS + timedelta(minutes=1)


def marks(school, query="kind=events"):
    book = school.client.get(f"/api/v1{school.book}?{query}").json()
    return {
        member["listed_name"] or member["name"]: [
            (m["status"], m["score"], *m["notes"]) for m in member["results"]
        ]
        for member in book["members"]
    }


def sheet(school, table, query="kind=events", client=None):
    response = (client or school.client).get(f"{school.book}/{table}/csv?{query}")
    return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))


def go_astray(player, event):
    """Lose the first puzzle by taking a move back, and resign. Returns the moves."""
    there, back = detour("tower", event.puzzle_set.puzzles[0])
    play(reveal(start_event(player, event)[0], there, back, there))
    return [there, back, there]


def test_it_shows_who_has_played_and_what_is_unusual(school, clock):
    school.league.memberships.filter(player=school.cat).update(listed_name="Álvaro Díaz")
    give_time(school.event, school.ann, 150)
    play_event(school.ann, school.event, solve=2)
    play_event(school.bob, school.event, solve=1, resign=False)
    record_set_seen(school.teacher, school.event)
    play_event(school.teacher, school.event, solve=1)
    assert list(marks(school).items()) == [
        ("Álvaro Díaz", [("not_played", None)]),
        ("Ann", [("played", 7, "extra_time")]),
        ("Bob", [("under_way", None)]),
        ("Teacher", [("played", 3, "unranked")]),
    ]
    page = words(school.client.get(f"{school.book}?kind=events"))
    assert "2 of 4 played" in page
    assert "Álvaro Díaz not played Ann 7 3.5 s extra time Bob under way" in page
    clock.shift(CLOSING)
    assert marks(school)["Bob"] == [("played", 3)]


def test_a_members_dailies_show_from_the_day_they_joined(school, clock):
    dan = account("Dan")
    for player in (school.ann, dan):
        play_daily(player, solve=2)
    clock.shift(timedelta(days=1))
    play_daily(dan, solve=1)
    join_league(school.league, dan)
    found = marks(school, "game=tower")
    assert found["Ann"] == [("not_played", None), ("not_played", None), ("played", 4)]
    assert found["Dan"] == [("not_joined", None), ("played", 2), ("not_joined", None)]
    yesterday = "kind=dailies&game=tower&from=2026-12-25&to=2026-12-25"
    assert {row["name"] for row in sheet(school, "moves", yesterday)} == {"Ann"}
    assert "Of 1 run." in words(school.client.get(f"{school.book}/days/tower/2026-12-25"))


def test_each_puzzle_has_its_share_solved_and_commonest_mistake(school, clock):
    play_event(school.ann, school.event, solve=2)
    go_astray(school.bob, school.event)
    moves = go_astray(school.cat, school.event)
    clock.shift(CLOSING)
    puzzle = school.ann.runs.get().rules.solver.parse(school.event.puzzle_set.puzzles[0])
    theme = first_mistake(puzzle, moves).theme
    first, second = school.client.get(f"/api/v1{school.results}").json()["puzzles"]
    assert (first["reached"], first["solved"], first["share_solved"]) == (3, 1, 0.333)
    assert (first["mistake"]["theme"], first["mistake"]["runs"]) == (theme.name, 2)
    assert (second["reached"], second["median_time_ms"], second["mistake"]) == (1, 2000, None)
    assert f"Commonest mistake: {theme.title}, in 2 runs" in words(
        school.client.get(school.results)
    )
    assert sheet(school, "puzzles")[0]["commonest_mistake"] == theme.title


def test_files_and_kept_figures_hold_nothing_translated(school, clock, monkeypatch):
    def files():
        return [sheet(school, table, "") for table in ("results", "moves", "puzzles")]

    give_time(school.event, school.ann, 150)
    go_astray(school.ann, school.event)
    play_daily(school.ann, solve=1)
    clock.shift(CLOSING)
    with monkeypatch.context() as translated:
        translated.setattr(translation._trans, "gettext", lambda text: f"«{text}»")
        translated.setattr(translation._trans, "pgettext", lambda _, text: f"«{text}»")
        assert "«extra time»" in words(school.client.get(school.results))
        foreign = files()
    kept_parts.cache_clear()  # They are kept by language, and this stand-in for one has no name.
    assert "«" not in words(school.client.get(school.results))
    cache.clear()
    assert foreign == files()


def test_the_moves_download_has_a_row_a_move_with_its_time(school, clock):
    play_event(school.ann, school.event, solve=1, skip=1, move_ms=700)
    clock.shift(CLOSING)
    rows = sheet(school, "moves")
    line = solution("tower", school.event.puzzle_set.puzzles[0])
    assert [(r["puzzle"], r["outcome"], r["move"], r["at_ms"]) for r in rows] == [
        *(("1", "solved", move, str(700 * number)) for number, move in enumerate(line, 1)),
        ("2", "skipped", "", ""),
    ]
    header, first, *_ = workbook_rows(school.client.get(f"/api/v1{school.book}/moves/xlsx"))
    cells = dict(zip(header, first, strict=True))
    assert (cells["move"], cells["since_last_ms"], cells["lost_par"]) == (line[0], 700, 0)


@pytest.mark.parametrize("cells_in_memory", [0, 1000])
def test_titles_and_names_stay_text(school, monkeypatch, cells_in_memory):
    monkeypatch.setattr("games.web.spreadsheets._CELLS_IN_MEMORY", cells_in_memory)
    make_event(school.teacher, school.league)
    Event.objects.update(title="=1+1")
    school.league.memberships.filter(player=school.ann).update(listed_name="007")
    play_event(school.ann, school.event, solve=1)
    header, ann, *_ = workbook_rows(school.client.get(f"{school.book}/results/xlsx?kind=events"))
    assert (header[2], header[5]) == ("=1+1 2026-12-25 status", "=1+1 2026-12-25 (2) status")
    assert ann == ["007", "Ann", "not played", "", "", "played", 3, 1500]
    assert sheet(school, "results")[0]["'=1+1 2026-12-25 (2) score"] == "3"


def test_a_secret_set_shows_only_scores_and_times_even_to_an_owner_who_wrote_it(school):
    record_set_seen(school.teacher, school.event)
    run = play_event(school.ann, school.event, solve=2)
    play_daily(school.ann, solve=2)
    rows = sheet(school, "moves", "")
    assert [(row["set"], row["score"]) for row in rows] == [("Homework", "7"), ("Tower daily", "4")]
    assert {row[column] for row in rows for column in MOVE_COLUMNS} == {""}
    assert sheet(school, "puzzles", "") == []
    for route in (school.results, f"{school.book}/days/tower/2026-12-25"):
        assert school.client.get(f"/api/v1{route}").json()["puzzles"] is None
        assert "Puzzle 1" not in words(school.client.get(route))
    assert school.client.get(f"/api/v1{school.results}/runs/{run.pk}").json()["review"] is None
    assert "review-data" not in school.client.get(f"{school.results}/runs/{run.pk}").text


def test_opening_an_event_shows_it_to_that_owner_alone_and_unranks_them(school):
    school.league.memberships.filter(player=school.cat).update(is_co_owner=True)
    play_event(school.ann, school.event, solve=1)
    play_daily(school.ann, solve=1)
    play_event(school.bob, school.event, solve=1, resign=False)
    browser = new_browser(school.teacher)
    warning = browser.get(school.results)
    assert "your run will be unranked" in words(warning)
    assert not has_seen(school.teacher, school.event)
    form_on(warning, "Open puzzles").send(browser)
    assert "Puzzle 1" in words(browser.get(school.results))
    shown = {(row["name"], row["set"]) for row in sheet(school, "moves", "") if row["move"]}
    assert shown == {("Ann", "Homework")}
    assert not any(row["move"] for row in sheet(school, "moves", "", visiting_as(school.cat)))
    play_event(school.teacher, school.event, solve=1)
    assert marks(school)["Teacher"] == [("played", 3, "unranked")]
    assert download_of(school.teacher)["events_opened_early"][0]["event"] == school.event.pk


def test_only_owners_reach_any_of_it(school):
    run = play_event(school.ann, school.event, solve=1)
    routes = [
        *(school.book + end for end in ("", "/moves/csv", "/days/tower/2026-12-25")),
        *(school.results + end for end in ("", f"/runs/{run.pk}")),
    ]
    for player, status in ((school.ann, 403), (account("Dan"), 404)):
        client = visiting_as(player)
        answers = [client.get(start + route) for route in routes for start in ("", "/api/v1")]
        answers += [client.post(school.results), client.post(f"/api/v1{school.results}/opening")]
        assert {answer.status_code for answer in answers} == {status}
    assert all(Client().get(route).url == f"/sign-in?next={route}" for route in routes)
    sites = make_event(school.teacher)
    assert school.client.post(f"/api/v1/events/{sites.pk}/results/opening").status_code == 403
    assert school.client.get(f"{school.book}/moves/csv?event={sites.pk}").status_code == 404


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("from=25/12/2026", "YYYY-MM-DD"),
        ("from=2026-12-25&to=2026-12-24", "before the first"),
        ("from=2024-01-01", "366 days"),
        ("to=0001-01-01", "2000 or later"),
        ("game=chess", "tower, die"),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(school, query, cause):
    assert cause in words(school.client.get(f"{school.book}?{query}"))
    answer = school.client.get(f"/api/v1{school.book}?{query}")
    assert (answer.status_code, cause in answer.json()["message"]) == (400, True)


def test_too_much_for_one_download_is_refused(school, clock, monkeypatch):
    play_event(school.ann, school.event, solve=3)
    clock.shift(CLOSING)
    monkeypatch.setattr("games.gradebook.sheets.MOST_MOVES", 10)
    back = school.client.get(f"{school.book}/moves/csv?kind=events", follow=True)
    assert "Choose fewer dates, or one event" in words(back)
    monkeypatch.setattr("games.gradebook.actions.MOST_MARKS", 4)
    assert refusal(school.client.get(f"/api/v1{school.book}")) == (400, "too_many_results")


def test_a_large_gradebook_is_paged_and_takes_no_more_queries(school, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            school.client.get(school.book)
        return len(captured)

    play_event(school.ann, school.event, solve=1)
    queries()
    few = queries()
    for title in ("Second", "Third"):
        event = make_event(school.teacher, school.league, title=title)
        play_event(school.ann, event, solve=1)
    assert queries() == few
    monkeypatch.setattr("frontend.gradebook.views.COLUMNS_A_PAGE", 2)
    monkeypatch.setattr("frontend.gradebook.views.MEMBERS_A_PAGE", 2)
    page = school.client.get(f"{school.book}?kind=events&columns=2&members=2")
    assert [word in words(page) for word in ("Homework", "Third", "Cat", "Ann")] == [1, 0, 1, 0]
    assert 'href="?kind=events&amp;columns=1&amp;members=2"' in page.text


def test_the_helper_process_writes_the_same_files(school, clock, request):
    go_astray(school.ann, school.event)
    clock.shift(CLOSING)
    studier.use_helper_process()
    request.addfinalizer(studier.close)
    aside = [sheet(school, table) for table in ("results", "moves", "puzzles")]
    studier.close()
    assert all(aside)
    assert aside == [sheet(school, table) for table in ("results", "moves", "puzzles")]


def test_a_third_game_has_a_gradebook(school, clock, toy):
    play_daily(school.ann, toy.name, solve=1)
    clock.shift(timedelta(days=1))
    assert "100% solved" in words(school.client.get(f"{school.book}/days/{toy.name}/2026-12-25"))
    assert sheet(school, "moves", f"game={toy.name}")[0]["move_number"] == "1"


def test_the_first_pupil_is_no_owner_after_the_teacher_hands_over(school):
    school.league.memberships.filter(player=school.cat).update(is_co_owner=True, seniority=1)
    leave_league(school.league, school.teacher)
    book = visiting_as(school.cat).get(f"/api/v1{school.book}").json()
    assert [member["name"] for member in book["members"] if member["owner"]] == ["Cat"]
    assert "0 of 2 played" in words(visiting_as(school.cat).get(school.book))
