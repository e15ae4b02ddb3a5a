"""Owners' sets: their pages, who can reach them, and their limits."""

import cProfile
import json
import threading

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from frontend.curation.urls import urlpatterns
from games.accounts.models import Player
from games.curation import solver_time
from games.curation.actions import drafts
from games.curation.actions.scheduling import schedule
from games.curation.limits import MAX_UPLOAD_BYTES
from games.curation.models import Draft
from games.curation.queries import league_draft, raceable_drafts
from games.dailies.actions.days import today
from games.dailies.set_builder import set_builder
from games.errors import NotFoundError, TooManyError
from solvers.notations import export
from tests.curation.leagues import league_of, press, set_by
from tests.solvers.support import DIE
from tests.support.api import PASSWORD
from tests.support.forms import form_on
from tests.support.pages import visiting_as, words
from tests.support.play import account
from tests.support.staff import TOMORROW, TOWERS, UNSOLVABLE, draft_by, sample

A, B, C, D = TOWERS


@pytest.fixture
def tess(db, clock):
    return account("Tess")


@pytest.fixture
def league(tess):
    return league_of(tess)


@pytest.fixture
def owner(tess):
    return visiting_as(tess)


@pytest.fixture
def own(tess, league):
    return set_by(tess, league)


def sets_of(league, page=""):
    return f"/leagues/{league.pk}/sets{page}"


def upload(client, league, content, game="tower"):
    file = SimpleUploadedFile("a", content)
    return client.post(sets_of(league, "/import"), {"game": game, "file": file})


def save(client, league, preview):
    fields = preview.context["form"].initial
    return client.post(sets_of(league, "/import/save"), fields, follow=True)


def addresses(league, pk):
    values = {"<str:league_id>": league.pk, "<int:pk>": pk, "<int:number>": 1, "<slug:game>": "die"}
    for route in urlpatterns:
        address = f"/{route.pattern}"
        for blank, value in values.items():
            address = address.replace(blank, str(value))
        yield address


def test_a_set_is_built_renamed_downloaded_and_deleted(owner, league):
    owner.post(sets_of(league, "/new"), {"game": "tower", "start": "empty"})
    draft = league.drafts.get()
    press(owner, draft, "puzzles/new", puzzle=json.dumps({**A, "par": 1}))
    press(owner, draft, edit="add", par=6)
    press(owner, draft, edit="earlier:2", title="<b>Week</b> 1")
    assert (draft.puzzles[0]["par"], draft.puzzles[1]) == (6, A)
    assert "&lt;b&gt;Week&lt;/b&gt; 1" in owner.get(sets_of(league)).text
    assert owner.get(f"{draft.get_absolute_url()}/export").text == export(draft.puzzles)
    assert "is deleted" in owner.post(sets_of(league, f"/{draft.pk}/delete"), follow=True).text
    assert not Draft.objects.exists()


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("tower", "pebl.csv"),
        ("tower", "jspsych.json"),
        ("tower", "codes.txt"),
        ("die", "die.txt"),
        ("tower", "bad.jsonl"),
        ("tower", "die.txt"),
    ],
)
def test_a_file_is_read_as_the_admin_reads_it(owner, league, curating, game, name):
    content = sample(name).read_bytes()
    fields = {"game": game, "file": SimpleUploadedFile("a", content)}
    reading = curating.post("/admin/games/draft/import/", fields).context["reading"]
    preview = upload(owner, league, content, game)
    assert preview.context["reading"] == reading
    if not reading.problems:
        save(owner, league, preview)
        assert league.drafts.get().puzzles == [solved.puzzle for solved in reading.puzzles]


def test_a_sets_page_leads_to_the_event_form_with_its_title_saved(owner, own):
    form = form_on(owner.get(own.get_absolute_url()), "Make an event of it")
    answer = form.filled(title="Week 2").send(owner)
    assert answer.url == f"/leagues/{own.league_id}/events/new?set={own.pk}"
    assert "Week 2" in owner.get(answer.url).text
    own.refresh_from_db()
    assert press(owner, own, "go", page="//example.com/").redirect_chain == [
        (own.get_absolute_url(), 302)
    ]


def test_a_test_play_leads_back_to_its_set(owner, own, tess):
    press(owner, own, "test/2")
    assert tess.runs.get().puzzle_set.draft.get_absolute_url() == sets_of(own.league, f"/{own.pk}")


def test_only_the_leagues_owners_reach_its_pages(tess):
    admin = Player.objects.create_superuser("Root", PASSWORD)
    league = league_of(tess, members=[pupil := account("Pip")])
    draft = set_by(tess, league)
    for client, status in ((Client(), 302), (visiting_as(pupil), 403), (visiting_as(admin), 404)):
        for address in addresses(league, draft.pk):
            assert {client.get(address).status_code, client.post(address).status_code} == {status}
    assert league.drafts.get().looks.count() == 1


def test_no_other_set_is_reached_through_a_league_even_by_its_keeper(db, clock):
    admin = Player.objects.create_superuser("Root", PASSWORD)
    league, client = league_of(admin), visiting_as(admin)
    for other in (draft_by(admin, title="Hush"), set_by(admin, league_of(admin), title="Hush")):
        for address in [each for each in addresses(league, other.pk) if f"sets/{other.pk}" in each]:
            page = client.post(address, {"edit": "remove:1"}, follow=True)
            assert "That set has been deleted" in page.text
            assert "Hush" not in page.text
        assert Draft.objects.get(pk=other.pk).puzzles == TOWERS
        for wrong in (other.pk, "", "x", "²", 10**30):
            with pytest.raises(NotFoundError):
                league_draft(league, wrong)


def test_the_admin_has_nothing_of_a_leagues_sets(own, owner):
    upload(owner, own.league, b"53-14")
    admin = Player.objects.create_superuser("Root", PASSWORD)
    client, one = visiting_as(admin), f"/admin/games/draft/{own.pk}/"
    for page in ("draft/", "day/fill/", "staffpreview/"):
        text = client.get(f"/admin/games/{page}").text
        assert "Lesson one" not in text
        assert "Tess" not in text
    for page in ("look/", "", "export/", "copy/", "delete/", "schedule/", "puzzles/1/", "test/1/"):
        assert "That set has been deleted" in client.post(one + page, follow=True).text
    dates = {"first": TOMORROW, "last": TOMORROW, "drafts": own.pk}
    assert client.post("/admin/games/day/fill/", dates).context["form"].errors
    assert (raceable_drafts("tower", admin), own.days().count(), own.looks.count()) == ([], 0, 1)


def test_an_owner_is_told_nothing_of_a_secret_day(owner, tess, league, cora):
    schedule(draft_by(cora), TOMORROW)
    for puzzles in (TOWERS, today("tower").puzzle_set.puzzles[:20]):
        draft = set_by(tess, league, puzzles)
        page = owner.get(draft.get_absolute_url()).text
        assert "Also in" not in page
        assert str(TOMORROW) not in page
        assert draft in raceable_drafts("tower", tess)
    assert not tess.set_accesses.exists()


def test_sets_are_bounded_for_a_league_and_for_an_owner(owner, own, tess, league, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_IN_A_LEAGUE", 2)
    monkeypatch.setattr(drafts, "MOST_OF_AN_OWNER", 3)
    refused = save(owner, league, upload(owner, league, export([DIE] * 6).encode(), "die"))
    assert "A league keeps 2 sets at most. Delete 1" in refused.text
    assert refused.context["form"]["puzzles"].value()
    press(owner, own, "copy")
    assert "A league keeps 2 sets" in press(owner, own, "copy").text
    set_by(tess, other := league_of(tess))
    page = owner.post(sets_of(other, "/new"), {"game": "die", "start": "empty", "title": "Kept"})
    assert "the leagues that you own keep 3 sets" in page.text
    assert 'value="Kept"' in page.text
    assert Draft.objects.count() == 3


def test_a_file_is_bounded_in_puzzles_and_in_size(owner, league):
    assert "more than 25 puzzles" in upload(owner, league, export([DIE] * 26).encode(), "die").text
    assert "256 KB at most" in upload(owner, league, b" " * (MAX_UPLOAD_BYTES + 1)).text


def test_the_server_takes_an_upload_up_to_the_limit_and_brings_the_form_back_past_it(site):
    tess = account("Tess")
    league, client = league_of(tess), visiting_as(tess)
    client.get(sets_of(league, "/import"))
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    fields = {"game": "tower", "csrfmiddlewaretoken": cookies["csrftoken"]}
    for size, status, text in ((250_000, 200, "1 Tower puzzle"), (400_000, 413, "256 KB at most")):
        files = {"file": b"53-14".ljust(size, b"\n")}
        page = httpx.post(
            site.api.url + sets_of(league, "/import"), data=fields, files=files, cookies=cookies
        )
        assert (page.status_code, text in page.text, "<form" in page.text) == (status, True, True)


def test_every_search_is_refused_once_the_days_time_is_spent(
    owner, own, league, settings, monkeypatch
):
    settings.FEWEST_RATE_LIMITS = True
    monkeypatch.setattr(solver_time, "SECONDS_A_DAY", 0)
    monkeypatch.setattr(set_builder, "run", lambda *_: pytest.fail("It searched."))
    drawn = press(owner, own, "puzzles/1", puzzle=json.dumps(UNSOLVABLE))
    assert drawn.context["puzzle"] == UNSOLVABLE
    for page in (
        drawn,
        *(press(owner, own, edit=edit, par=4) for edit in ("add", "roll:1", "pad")),
        owner.post(sets_of(league, "/new"), {"game": "die", "start": "generated"}),
        owner.post(sets_of(league, "/check/tower"), {"puzzle": json.dumps(A)}),
        upload(owner, league, b"53-14"),
        owner.post(sets_of(league, "/import/save"), {"game": "tower", "puzzles": "53-14"}),
    ):
        assert "minutes of making and solving puzzles" in page.text
    assert league.drafts.get().puzzles == TOWERS
    assert "Make an event of it" in words(press(owner, own, edit="title", title="Renamed"))
    assert own.title == "Renamed"


def test_searches_that_arrive_together_do_not_all_pass_the_check(tess, settings, monkeypatch):
    settings.FEWEST_RATE_LIMITS = True
    monkeypatch.setattr(solver_time, "SECONDS_A_DAY", 0.01)
    refusals = []

    def search():
        with pytest.raises(TooManyError) as refusal, solver_time.solver_time(tess):
            pass
        refusals.append(refusal)

    second = threading.Thread(target=search)
    with solver_time.solver_time(tess):
        second.start()
        second.join(0.05)
    second.join()
    assert len(refusals) == 1


@pytest.fixture
def helper_process():
    set_builder.use_helper_process()
    yield
    set_builder.close()


def test_a_slow_file_is_given_up_and_the_helper_goes_on(owner, league, helper_process, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("frontend.curation.shelf.SECONDS_FOR_A_FILE", 0.01)
        assert "took over 0.01 seconds" in upload(owner, league, b"'" * MAX_UPLOAD_BYTES).text
    assert "1 Tower puzzle" in upload(owner, league, b"53-14").text


def test_an_owners_searches_all_run_in_the_helper_process(owner, own, league, helper_process):
    """The profiler sees every function that this interpreter enters."""
    with cProfile.Profile() as profile:
        save(owner, league, upload(owner, league, export([DIE]).encode(), "die"))
        owner.post(sets_of(league, "/new"), {"game": "die", "start": "generated"}, follow=True)
        check = owner.post(sets_of(league, "/check/tower"), {"puzzle": json.dumps(UNSOLVABLE)})
        press(owner, own, "puzzles/new", puzzle=json.dumps(A))
        press(owner, own, edit="add", par=7)
        press(owner, own, edit="roll:2")
    entered = {getattr(each.code, "co_filename", "") for each in profile.getstats()}
    searches = ("solvers/search.py", "solvers/analysis.py", "/generator.py", "/difficulty.py")
    assert [file for file in entered if file.endswith(searches)] == []
    assert (check.json()["unsolvable"], league.drafts.count(), len(own.puzzles)) == (True, 3, 6)
