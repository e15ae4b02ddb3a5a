"""Every page, on a phone, in a language in which any English stands out."""

from collections import Counter
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import Resolver404, resolve, reverse
from playwright.sync_api import expect

from frontend.providers.arrivals import Newcomer
from games.leagues.actions import create_league, join_league
from games.leagues.embedding import set_embedding
from games.models import Mode, Player, Room
from games.providers.queries import Identity
from games.races.actions.ghosts import race_ghost
from games.races.actions.races import start_race
from games.races.actions.rooms import join_room, open_room
from games.runs.actions.starting import start_daily, start_practice
from games.series.actions import create_series
from games.site.actions.invitations import invite
from games.site.models import SignUp
from games.site.queries import site_settings
from games.training.actions.starting import start_training
from tests.factors.support import ADD, APP, CODES, PROMPT, App, Passkey, browser_of
from tests.languages import pseudo
from tests.languages.reading import language_faults, layout_faults
from tests.rosters.support import pupils_of
from tests.site.test_privacy import offering
from tests.support.browser import sign_in, solve_puzzle, wait_for_puzzle
from tests.support.events import make_event
from tests.support.play import account, play, solution
from tests.support.training import stock_up
from tests.web.test_every_form import busy_site
from tests.web.test_every_page import CHECKED_ELSEWHERE, CHECKED_HERE

PAGES = {resolve(path).url_name for path in CHECKED_HERE}.union(*CHECKED_ELSEWHERE.values())
ARROWS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft"}
_ADDRESSES = "(links) => links.map((link) => link.pathname + link.search)"


@pytest.fixture(scope="module")
def _catalogues(tmp_path_factory):
    pseudo.write_catalogues(folder := tmp_path_factory.mktemp("locale"))
    return folder


@pytest.fixture
def page(new_page, settings, _catalogues):
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, "Ƥśéúðó")]
    settings.LANGUAGES_BIDI = [pseudo.CODE]
    settings.FORMAT_MODULE_PATH = ["tests.languages.formats", settings.FORMAT_MODULE_PATH]
    settings.LOCALE_PATHS = [_catalogues]
    return new_page(locale=pseudo.CODE)


class Walk:
    """Reads pages, and follows links to a few pages of each kind."""

    def __init__(self, page):
        self.page = page
        self.faults, self.shown, self.visits = {}, set(), Counter()

    def read(self, is_refusal=False):
        path = urlsplit(self.page.url).path
        self.shown.add(None if is_refusal else route_of(path))
        self.page.evaluate(
            "document.querySelectorAll('details').forEach((each) => each.open = true)"
        )
        for fault in (*language_faults(self.page), *layout_faults(self.page)):
            self.faults.setdefault(fault, path)

    def follow(self, addresses, most=1):
        queue = list(addresses)
        self.visits.update(map(route_of, queue))
        for address in queue:
            self.read(is_refusal=not self.page.goto(address).ok)
            for link in self.page.locator("a[href^='/']").evaluate_all(_ADDRESSES):
                route = route_of(link)
                if route in PAGES and self.visits[route] < most and link not in queue:
                    self.visits[route] += 1
                    queue.append(link)

    def report(self):
        return [f"{path} {fault}" for fault, path in self.faults.items()]


def route_of(address):
    try:
        match = resolve(urlsplit(address).path)
    except Resolver404:
        return None
    return match.url_name or match.route


def pages_of_a_class(owner):
    """Those of a league, and of reports, that a link leads to only now and then."""
    league, bob = owner.memberships.get(league__name="Ours").league, Player.objects.get(name="Bob")
    set_embedding(league, True)
    league.refresh_from_db()
    theirs = bob.memberships.get(league__name="Theirs").league
    join_league(theirs, owner)
    series = create_series(bob, theirs, title="Cup", events=[make_event(bob, theirs)])
    saved = f"/leagues/{league.pk}/sets/{league.drafts.first().pk}"
    own, term = f"/leagues/{league.pk}", f"/series/{league.series.get().pk}"
    return [
        *(f"{own}{rest}" for rest in ("", "/delete", "/events", "/events/new", "/series/new")),
        *(f"{own}/sets", saved, f"{saved}/delete", f"{term}/edit", f"{term}/delete"),
        f"/invites/{create_league(bob, 'Others').invite}",
        *(
            f"{saved}/puzzles/new",
            f"{saved}/puzzles/1",
            f"/embed/leagues/{league.embed_key}/tower/all-time",
        ),
        *("/report/player/Bob", f"/report/run/{bob.runs.exclude(day=None).first().pk}"),
        f"/report/series/{series.pk}",
    ]


def test_every_page_is_marked_and_fits_a_phone(page, clock, settings):
    settings.EMAIL_URL, settings.FEWEST_HOLD_SUSPECT_RUNS = "smtp://localhost", True
    settings.SOCIALACCOUNT_PROVIDERS = offering("School")
    ada, unlinked = busy_site(clock)
    unlinked = [address for address in unlinked if not address.startswith("/admin/")]
    unlinked += pages_of_a_class(ada)
    unlinked += [f"/races/{Room.objects.get(races__finished_at__isnull=False).code}/1", "/events"]
    unlinked += [f"/runs/{play(start_practice(ada, 'tower'), solve=2).pk}/try"]
    walk = Walk(page)

    walk.follow(["/", "/sign-in", "/sign-up", "/verify/lapsed"], most=0)
    site_settings().sign_up = SignUp.INVITATION
    walk.follow(["/sign-up", "/join/unknown", f"/join/{invite().code}"], most=0)
    site_settings().sign_up = SignUp.OPEN
    walk.follow(
        ["/nowhere", "/offline", "/embed/tower/all-time", "/embed/tower/1999-01-01"], most=0
    )
    arrive_from_a_provider(page)
    walk.follow(["/sign-up/name"], most=0)

    sign_in(page, ada)
    walk.follow(unlinked)
    walk_through_forms(walk, ada)
    settings.FEWEST_SECOND_FACTOR = True
    walk_through_factors(walk, ada)
    assert not walk.report(), "\n".join(walk.report())
    # The next test has the first two, and "join" is a page only when it refuses.
    assert PAGES - walk.shown == {"play", "race", "join"}


def use_session(page, client):
    cookie = {"name": "sessionid", "value": client.session.session_key, "path": "/"}
    page.context.add_cookies([{**cookie, "domain": "127.0.0.1"}])


def arrive_from_a_provider(page):
    client = Client()
    request = SimpleNamespace(session=client.session)
    Newcomer(
        Identity("a", "1", "", False), {"invitation": "", "next": "", "leave_runs": False}
    ).keep(request)
    request.session.save()
    use_session(page, client)


def submit(walk, field, text):
    walk.page.locator(f"main [name={field}]").fill(text)
    send(walk, f"main form:has([name={field}]) button:not([type=button])")


def send(walk, button):
    with walk.page.expect_navigation():
        walk.page.locator(button).first.click()
    walk.read()


def walk_through_forms(walk, owner):
    page, league = walk.page, owner.memberships.get(league__name="Ours").league
    page.goto(f"/leagues/{league.pk}/sets/import")
    submit(walk, "text", "53-14\n99-99")
    page.goto(f"/leagues/{league.pk}/roster")
    submit(walk, "names", "Pupil\nBob")
    send(walk, "main form[action$=add] .button--primary")
    page.goto("/leagues")
    page.context.clear_cookies(name="sessionid")
    submit(walk, "name", "Ours")
    walk.follow(["/account/confirm"], most=0)
    sign_in(page, owner)
    walk.follow(["/go-on"], most=0)
    sign_in(page, pupils_of(league, owner, "Pupil")[0])
    walk.follow(["/card/password", "/account"], most=0)


def walk_through_factors(walk, player):
    client = browser_of(player)
    use_session(walk.page, client)
    walk.follow([APP, ADD], most=0)
    App.set_up(client), Passkey.added_in(client, "Ada")
    use_session(walk.page, client)
    passkey = player.authenticator_set.get(type="webauthn")
    walk.follow([CODES, "/account/security", f"/account/security/passkeys/{passkey.pk}"], most=0)
    walk.follow(["/account/providers", "/account/confirm"], most=0)
    use_session(walk.page, browser_of(player))
    walk.follow([PROMPT], most=0)


def left_edge(page, spot):
    return page.locator(f"[data-spot='{spot}']:visible").bounding_box()["x"]


def test_play_is_marked_fits_a_phone_and_does_not_mirror(page, clock):
    ada, bob = account("Ada"), account("Bob")
    stock_up("tower")
    walk = Walk(page)
    sign_in(page, ada)

    def begin(run):
        page.goto(reverse("play", args=[run.pk]))
        puzzle = wait_for_puzzle(page, 1)
        walk.read()
        return puzzle

    def act(selector):
        page.locator(f"{selector}:visible").click()
        walk.read()

    def give_up(run):
        act("[data-action=ask-resign]")
        page.locator("[data-action=resign]").click()
        page.wait_for_url(f"**/runs/{run.pk}/result")
        walk.read()

    begin(tower := start_daily(ada, "tower")[0])
    assert left_edge(page, "start:0") < left_edge(page, "start:2")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    expect(page.locator(".clock__track")).to_have_css("direction", "ltr")
    solve_puzzle(page, "tower", 1)
    walk.read()
    wait_for_puzzle(page, 2)
    act("[data-action=skip]")
    give_up(tower)
    walk.follow([f"/runs/{tower.pk}/review"], most=0)

    for move in solution("die", begin(die := start_daily(ada, "die")[0])):
        page.keyboard.press(ARROWS[move])
    page.wait_for_selector("[data-phase=ready]")
    walk.read()
    give_up(die)

    begin(start_training(ada, "tower"))
    with page.expect_response("**/hints"):
        page.locator("[data-part=ask-hint]").click()
    expect(page.locator("[data-part=coach-text]")).not_to_be_empty()
    walk.read()

    begin(race_ghost(ada, play(start_practice(bob, "tower"), solve=2)))
    code = open_room(ada, "die").code
    join_room(code, bob)
    start_race(code, ada)
    clock.move_to((race := ada.runs.get(mode=Mode.RACE)).begins_at)
    page.goto(f"/runs/{race.pk}/race")
    wait_for_puzzle(page, 1)
    walk.read()
    assert not walk.report(), "\n".join(walk.report())
    assert walk.shown >= {"play", "race"}
