"""The language comes from the browser, and the footer overrides it."""

import re

import pytest
from django.test import Client

from games.accounts.actions.credentials import issue_token
from games.accounts.models import Player
from tests.support.forms import form_on, forms_on, new_browser
from tests.support.pages import sign_in, visiting_as
from tests.support.play import account

pytestmark = pytest.mark.django_db


def language_of(response):
    declared = re.search(r'<html lang="([\w-]+)"', response.text)[1]
    assert response["Content-Language"] == declared
    return declared


def choose(client, button, page="/"):
    [form] = [form for form in forms_on(client.get(page), footer=True) if form.button == button]
    return form.send(client)


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("en-GB,de;q=0.9", "en"),
        ("nl,es-419;q=0.8,en;q=0.5", "es"),
        ("pt-PT", "pt-br"),
        ("zh-CN", "zh-hans"),
        ("ar-EG", "ar"),
        ("nl", "en"),
        ("*", "en"),
        ("../;q=x", "en"),
    ],
)
def test_the_browser_picks_the_language(client, accepted, language):
    page = client.get("/how-to-play", headers={"Accept-Language": accepted})
    assert language_of(page) == language
    assert f'dir="{"rtl" if language == "ar" else "ltr"}">' in page.text[:100]
    assert "Accept-Language" in page["Vary"]


def test_the_footer_overrides_the_browser_and_returns_to_the_same_address():
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "fr"})
    [form] = [f for f in forms_on(client.get("/about?a=1"), footer=True) if f.button == "日本語"]
    assert [form.send(client).url, form.send(client).url] == ["/about?a=1"] * 2
    assert language_of(client.get("/")) == "ja"
    assert not Player.objects.exists()

    form.filled(language="").send(client)
    assert language_of(client.get("/")) == "fr"


def test_a_choice_follows_the_account_to_its_other_browsers():
    ada = account("Ada")
    phone, laptop, library = new_browser(ada), new_browser(ada), Client()
    choose(phone, "Deutsch")
    sign_in(library, "Ada")
    for client in (laptop, library):
        assert language_of(client.get("/")) == "de"
        assert client.get("/api/v1/nowhere")["Content-Language"] == "de"

    choose(laptop, "English")
    assert language_of(phone.get("/", headers={"Accept-Language": "de"})) == "en"


def test_clearing_a_choice_reaches_the_accounts_other_browsers():
    ada = account("Ada")
    phone, laptop = new_browser(ada), new_browser(ada)
    choose(phone, "Português (Brasil)")
    assert language_of(laptop.get("/")) == "pt-br"
    assert laptop.get("/api/v1/nowhere")["Content-Language"] == "pt-br"

    phone.post("/language", {"language": ""})
    assert language_of(laptop.get("/", headers={"Accept-Language": "fr"})) == "fr"
    assert laptop.get("/api/v1/nowhere")["Content-Language"] == "en"


def test_a_players_choice_does_not_stay_for_the_next_person():
    shared = visiting_as(account("Ada"))
    choose(shared, "Deutsch")
    account("Bob")
    shared.post("/sign-out")
    sign_in(shared, "Bob")
    assert Player.objects.get(name="Bob").language == ""
    assert language_of(shared.get("/")) == "en"


def test_the_footer_does_not_fail_on_a_form_that_cannot_be_read(client):
    kind = "application/x-www-form-urlencoded; charset=latin-1"
    assert client.post("/language", "language=de", content_type=kind).status_code == 400


def test_a_new_guest_starts_with_the_browsers_choice():
    client = new_browser()
    play = form_on(client.get("/"), "Play Tower")
    choose(client, "Español")
    play.send(client)
    assert Player.objects.get().language == "es"


def test_an_account_does_not_take_on_the_choice_of_whoever_used_the_browser_before():
    ada, bob = account("Ada"), account("Bob")
    visiting_as(bob)
    shared = visiting_as(ada)
    choose(shared, "العربية")
    sign_in(shared, "Bob")
    assert dict(Player.objects.values_list("name", "language")) == {"Ada": "ar", "Bob": ""}


def test_a_language_that_is_no_longer_offered_is_passed_over():
    Player.objects.filter(pk=(ada := account("Ada")).pk).update(language="it")
    client = visiting_as(ada, headers={"Accept-Language": "fr"})
    client.cookies["language"] = "it"
    assert language_of(client.get("/")) == "fr"


def test_a_bad_choice_is_refused_and_leads_nowhere_else(client):
    unknown = client.post("/language", {"language": "tlh"})
    foreign = client.post("/language", {"language": "de"}, headers={"Origin": "https://a.example"})
    assert (unknown.status_code, foreign.status_code, dict(client.cookies)) == (400, 403, {})
    assert client.post("/language", {"language": "de", "next": "//a.example/"}).url == "/"


def test_the_admin_stays_english():
    client = visiting_as(Player.objects.create_superuser("Ada"))
    choose(client, "العربية")
    assert language_of(client.get("/admin/")) == "en"


def test_a_program_gets_english_unless_it_asks_and_the_same_codes_always(client):
    Player.objects.filter(pk=(ada := account("Ada")).pk).update(language="ja")
    bearer = {"Authorization": f"Bearer {issue_token(ada)}"}
    english, german = (
        client.get("/api/v1/games/chess/days/today", headers=bearer | asked).json()
        for asked in ({}, {"Accept-Language": "de"})
    )
    assert english["code"] == german["code"] == "not_found"
    assert english["message"].startswith("There is no such game.")
    assert "Spiel" in german["message"]


def test_a_page_loads_the_words_of_its_own_language_alone(client):
    def scripts(language):
        page = client.get("/", headers={"Accept-Language": language})
        return re.findall(r'src="(/language/[^"]+)"', page.text)

    assert scripts("en") == []
    [address] = scripts("de")
    script = client.get(address, headers={"Accept-Language": "fr"})
    assert '"Copied.": "Kopiert."' in script.text
    assert "immutable" in script["Cache-Control"]
    assert "public" not in client.get("/language/de.js?v=older")["Cache-Control"]
    assert client.get("/language/it.js").status_code == 404
