"""Nothing but a second factor opens the admin, or what staff may do outside it."""

import re
import runpy
from html import unescape
from secrets import token_hex

import pytest
from django.conf import settings as site_config
from django.urls import get_resolver, reverse
from websockets.exceptions import InvalidStatus

from games.accounts.actions.passwords import reset_path
from games.accounts.models import Player
from games.accounts.proofs import PROVIDER
from games.curation.actions.drafts import start_test
from games.curation.actions.previews import record_draft_preview
from games.curation.models import Draft
from games.curation.puzzles import generated
from games.engine.rules import GAMES
from games.factors.middleware import GUARDED_ROUTES
from games.factors.queries import factors_of
from games.leagues.actions import create_league
from games.moderation.actions.roles import set_roles
from games.races.actions import rooms
from games.races.models import Room
from games.site.kept import kept_settings
from games.site.models import SignUp, SiteSettings
from games.staff.rights import ADMIN_STAYS_OPEN
from tests.factors.support import (
    ADD,
    APP,
    CODES,
    PROMPT,
    SHOW,
    App,
    Passkey,
    browser_of,
    place_of,
    recovery_codes,
    type_code,
)
from tests.secrecy.routes import routes
from tests.support.api import PASSWORD, Api, refusal
from tests.support.forms import form_on
from tests.support.pages import words
from tests.support.play import account
from tests.support.staff import TOMORROW, curator, draft_by

PUBLIC = "https://fewest.example"
NEEDED = (403, "second_factor_needed")


def is_asked(response):
    return response.get("Location", "").startswith(f"{PROMPT}?next=")


def admin_addresses():
    values = {"game": "tower", "on": TOMORROW, "app_label": "games"}
    for template, parameters, _ in routes(get_resolver().url_patterns):
        if template.startswith("admin/") and template != "admin/login/":
            yield "/" + template % {name: values.get(name, 1) for name in parameters}


def through_a_provider(player):
    client = browser_of(player)
    session = client.session
    session["account_authentication_methods"][0]["method"] = PROVIDER
    session.save()
    return client


def test_no_route_of_the_admin_opens_to_a_password(ada, app):
    client, addresses = browser_of(ada), list(admin_addresses())
    assert len(addresses) > 50
    for address in addresses:
        assert is_asked(client.get(address)), address
        assert is_asked(client.post(address)), address
    assert place_of(client.get("/admin/login/", follow=True)) == PROMPT


def test_nor_to_any_other_way_of_signing_in(ada, app):
    old_session, by_api, by_token = browser_of(), browser_of(), browser_of()
    old_session.force_login(ada)
    by_api.post("/games/tower/start", {"mode": "practice"})
    credentials = {"name": "Ada", "password": PASSWORD}
    token = by_api.post("/api/v1/sessions", credentials, "application/json").json()["token"]
    for client in (old_session, by_api, through_a_provider(ada)):
        assert is_asked(client.get("/admin/"))
    headers = {"Authorization": f"Bearer {token}"}
    assert by_token.get("/api/v1/me", headers=headers).json()["name"] == "Ada"
    assert place_of(by_token.get("/admin/", headers=headers, follow=True)) == "/sign-in"
    resetting = browser_of()
    link = resetting.get(reset_path(Player.objects.get(pk=ada.pk))).url
    resetting.post(link, {"password": "another horse battery"})
    assert is_asked(browser_of(ada, "another horse battery").get("/admin/"))


def test_an_admin_with_none_is_led_through_setting_one_up_and_then_on(ada, clock):
    client, wanted = browser_of(), "/admin/games/player/?q=Ada&is_staff__exact=1"
    client.force_login(ada)
    page = client.get(wanted, follow=True)
    for link, button, typed in [
        ("Set up an app", "Confirm", lambda _: {"current_password": PASSWORD}),
        (None, "Use this app", lambda page: {"one_time_password": App.shown_on(page).code()}),
    ]:
        page = client.get(link_on(page, link), follow=True) if link else page
        page = client.get(form_on(page, button).filled(**typed(page)).send(client).url)
    assert (place_of(page), link_on(page, "I have kept them")) == (CODES, wanted)
    assert client.get(wanted).status_code == 200


def link_on(page, text):
    return unescape(re.search(rf'href="([^"]+)">{text}', page.text)[1])


def test_a_factor_opens_one_browser_for_a_while_and_not_a_copy_of_its_cookie(ada, app, clock):
    client, copy = browser_of(ada), browser_of()
    copy.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    assert type_code(client, app.code()).url == "/admin/"
    assert copy.get("/admin/").status_code == 302
    clock.shift(ADMIN_STAYS_OPEN.total_seconds() - 60)
    assert client.get("/admin/").status_code == 200
    assert is_asked(client.get(CODES))
    clock.shift(120)
    assert is_asked(client.get("/admin/"))


def test_a_players_passkey_serves_once_they_are_staff_and_brings_recovery_codes(ada):
    passkey = Passkey.added_in(browser_of(bob := account("Bob")))
    set_roles(ada, bob, [], is_admin=True)
    assert is_asked(browser_of(bob).get(APP))
    client = browser_of()
    assert passkey.use(client, next="/admin/").url == f"{CODES}?next=/admin/"
    assert (len(recovery_codes(client)), client.get("/admin/").status_code) == (10, 200)


def test_a_removed_passkey_closes_the_admin_where_it_was_used(ada, owner, app):
    lost, phone = Passkey.added_in(owner), browser_of(ada)
    lost.use(phone, SHOW)
    assert phone.get("/admin/").status_code == 200
    owner.post(reverse("passkey", args=[factors_of(ada).last().pk]), {"remove": ""})
    assert is_asked(phone.get("/admin/"))


def test_the_password_neither_shows_nor_changes_what_protects_the_account(ada, owner):
    thief = browser_of(ada)
    # These were begun while the account still had no factor.
    early_app, early_passkey = App.shown_on(thief.get(APP)), Passkey().made_for(thief)
    Passkey.added_in(owner)
    before = list(factors_of(ada).values())
    pages = ["/account/security", ADD, f"{ADD}?challenge", APP, CODES, f"{CODES}.txt"]
    pages += [reverse("passkey", args=[before[0]["id"]])]
    pages += [f"/account/{each}" for each in ("name", "password", "email", "delete", "data")]
    pages += ["/account/providers", "/account/providers/school/link", "/account/providers/1/unlink"]
    typed = {"one_time_password": early_app.code(), "credential": early_passkey, "name": "Mine"}
    typed |= {"current_password": PASSWORD, "password": "another horse battery"}
    for address in pages:
        assert is_asked(thief.get(address)), address
        for fields in (typed, {"remove": ""}):
            answer = thief.post(address, fields)
            assert is_asked(answer) or answer.status_code == 405, address
    Player.objects.create_superuser("Deputy")
    assert refusal(Api().sign_in("Ada").delete("/me")) == NEEDED
    assert refusal(thief.delete("/api/v1/me")) == NEEDED
    assert list(factors_of(ada).values()) == before
    assert owner.delete("/api/v1/me").status_code == 204


def test_every_guarded_route_exists():
    assert {name for name in GUARDED_ROUTES if name not in get_resolver().reverse_dict} == set()


def test_an_admin_cannot_take_a_colleagues_factors_by_taking_their_role(ada, owner, app):
    App.set_up(browser_of(cora := curator()))
    owner.post(f"/admin/games/player/{cora.pk}/roles/", {})
    cora.refresh_from_db()
    assert not cora.is_staff
    owner.post(owner.get(reset_path(cora)).url, {"password": "another horse battery"})
    as_cora = browser_of(cora, "another horse battery")
    for address in (APP, ADD, CODES, "/account/delete"):
        assert is_asked(as_cora.post(address, {"remove": ""}))


def test_an_admin_is_warned_of_staff_who_have_none_yet(ada, owner, app):
    record = f"/admin/games/player/{(cora := curator()).pk}/"

    def warnings():
        pages = map(owner.get, (record, f"{record}password/"))
        return ["no second factor yet" in page.text.lower() for page in pages]

    assert warnings() == [True, True]
    App.set_up(browser_of(cora))
    assert warnings() == [False, False]


def test_former_staff_can_remove_their_last_factor_and_the_codes_go_too(ada):
    App.set_up(client := browser_of(cora := curator()))
    set_roles(ada, cora, [], is_admin=False)
    form_on(client.get(APP), "Remove my app").send(client)
    assert not factors_of(cora).exists()


def test_a_form_that_meets_the_prompt_loses_nothing(ada, owner, app, clock):
    form = form_on(owner.get(reverse("admin:new-set")), "Create").filled(title="Typed slowly")
    clock.shift(ADMIN_STAYS_OPEN)
    prompt = owner.get(form.send(owner).url)
    assert (place_of(prompt), Draft.objects.exists()) == (PROMPT, False)
    answer = form_on(prompt, "Confirm").filled(one_time_password=app.code()).send(owner)
    form_on(owner.get(answer.url), "Go on").send(owner)
    assert Draft.objects.get().title == "Typed slowly"


def test_a_form_too_long_for_a_cookie_waits_on_its_own_page(ada, app):
    client, text = browser_of(ada), token_hex(8000)
    fields = {"csrfmiddlewaretoken": "x" * 64, "text": text}
    page = client.post(reverse("admin:import"), fields)
    assert f'href="{PROMPT}"' in page.text
    assert form_on(page, "Go on").fields["text"] == [text]


def test_a_test_play_is_guarded_on_pages_in_the_api_and_on_its_socket(site, settings):
    settings.FEWEST_SECOND_FACTOR = True
    App.set_up(owner := browser_of(cora := curator()))
    run, thief, api = start_test(cora, draft_by(cora)), browser_of(cora), site.api.sign_in("Cora")
    for tail in ("/play", "/try", "/review", "/result"):
        assert is_asked(thief.get(f"/runs/{run.pk}{tail}")), tail
    assert refusal(api.get(f"/runs/{run.pk}")) == NEEDED
    assert owner.get(f"/api/v1/runs/{run.pk}").status_code == 200

    def cookie_of(client):
        name = site_config.SESSION_COOKIE_NAME
        return {"Cookie": f"{name}={client.cookies[name].value}", "Origin": site.url}

    for headers in (None, cookie_of(thief)):
        with pytest.raises(InvalidStatus):
            site.connect(api, {"id": run.pk}, headers=headers)
    assert site.connect(api, {"id": run.pk}, headers=cookie_of(owner)).run["id"] == run.pk
    assert site.connect(api, api.start()).run["mode"] == "daily"


def test_so_is_racing_one_of_the_sites_sets(ada, owner, app):
    draft = draft_by(ada, generated(GAMES["die"]), game="die")
    record_draft_preview(ada, draft)
    code = rooms.open_room(ada, "die").code
    rooms.join_room(code, account("Bob"))
    thief, page = browser_of(ada), f"/races/{code}"
    assert "Winter" not in thief.get(page).text
    assert f"{PROMPT}?next={page}" in thief.get(page).text
    assert "second factor" in words(thief.post(f"{page}/start", {"draft": draft.pk}, follow=True))
    assert refusal(Api().sign_in("Ada").post(f"/rooms/{code}/start", {"set": draft.pk})) == NEEDED
    owner.post(f"{page}/start", {"draft": draft.pk})
    assert Room.objects.get().race.puzzle_set.puzzles == draft.puzzles


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize(
    ("url", "switch", "is_needed"),
    [("", "", False), ("", "1", True), (PUBLIC, "", True), (PUBLIC, "0", False)],
)
def test_it_follows_the_public_url_unless_switched(monkeypatch, url, switch, is_needed):
    monkeypatch.setenv("FEWEST_PUBLIC_URL", url)
    monkeypatch.setenv("FEWEST_SECOND_FACTOR", switch)
    assert runpy.run_module("config.settings")["FEWEST_SECOND_FACTOR"] == is_needed


def test_and_so_is_making_accounts_while_sign_up_is_closed(ada, owner, app):
    kept_settings.keep(SiteSettings(sign_up=SignUp.CLOSED))
    roster = reverse("roster", args=[create_league(ada, "Class").pk])
    assert "Check the names" in owner.get(roster).text
    page = browser_of(ada).get(roster).text
    assert ("Check the names" in page, f"{PROMPT}?next={roster}" in page) == (False, True)


def test_switched_off_the_password_opens_the_admin_but_not_the_codes(ada, app, settings):
    settings.FEWEST_SECOND_FACTOR = False
    client = browser_of(ada)
    assert client.get("/admin/").status_code == 200
    assert is_asked(client.get(CODES))


@pytest.mark.parametrize("is_needed", [True, False])
def test_a_provider_alone_neither_opens_the_admin_nor_sets_up_a_factor(ada, settings, is_needed):
    settings.FEWEST_SECOND_FACTOR = is_needed
    client = through_a_provider(ada)
    for address in ("/admin/", ADD):
        assert place_of(client.get(address, follow=True)) == "/account/confirm"


def test_a_refused_sign_in_leaves_what_the_browser_had_shown(ada, settings):
    settings.FEWEST_SECOND_FACTOR = False
    passkey = Passkey.added_in(browser_of(account("Bob")))
    Player.objects.filter(name="Bob").update(is_banned=True)
    client = through_a_provider(ada)
    passkey.use(client)
    assert place_of(client.get("/admin/", follow=True)) == "/account/confirm"


def test_the_admins_header_has_the_sites_name(ada, owner, app):
    kept_settings.keep(SiteSettings(name="Chess & Co"))
    page = owner.get("/admin/").text
    assert (page.count("Chess &amp; Co"), "Fewest" in page) == (2, False)
