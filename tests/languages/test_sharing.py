"""What is made once for many readers reaches each in their own language, or holds no words."""

import json
from datetime import timedelta

import pytest
from django.core import mail
from django.utils import translation
from websockets.sync.client import connect

from games.accounts.models import Player
from games.dailies.set_builder import SetBuilder
from solvers.language import gettext
from tests.support.jobs import run_jobs
from tests.support.pages import visiting_as
from tests.support.play import account, play_daily

GERMAN, ARABIC = {"Accept-Language": "de"}, {"Accept-Language": "ar"}


@pytest.mark.parametrize("address", ["/embed/tower/today", "/feeds/winners.atom", "/manifest.json"])
def test_a_shared_page_follows_its_address_or_the_browser_and_never_a_choice(
    db, clock, client, address
):
    play_daily(account("Bob"), solve=1)
    clock.shift(timedelta(days=1))
    Player.objects.filter(pk=(ada := account("Ada")).pk).update(language="ja")
    chooser = visiting_as(ada)
    chooser.cookies["language"] = "ja"
    german, arabic = client.get(address, headers=GERMAN), client.get(address, headers=ARABIC)

    assert german.content != arabic.content
    assert "public" in german["Cache-Control"]
    assert "Accept-Language" in german["Vary"]
    assert chooser.get(address, headers=GERMAN).content == german.content
    assert client.get(f"{address}?lang=pt_BR", headers=GERMAN)["Content-Language"] == "pt-br"
    assert client.get(f"{address}?lang=tlh", headers=GERMAN)["Content-Language"] == "de"


@pytest.mark.parametrize("address", ["/api/v1/leaderboards/tower/today", "/robots.txt"])
def test_a_shared_answer_without_words_is_kept_once_for_all(db, clock, client, address):
    play_daily(account("Ada"), solve=1)
    german, arabic = client.get(address, headers=GERMAN), client.get(address, headers=ARABIC)
    assert german.content == arabic.content
    assert "public" in german["Cache-Control"]
    assert "Accept-Language" not in german.get("Vary", "")


def test_each_socket_refuses_in_its_own_language(site):
    def refusal(**headers):
        api = site.api.guest()
        client = site.connect(
            api, api.start(), headers={"Authorization": f"Bearer {api.token}", **headers}
        )
        return lambda: (client.socket.send("?"), client.answer())[1]

    sockets = [refusal(**GERMAN), refusal(Cookie="language=ja", **GERMAN), refusal()]
    german, japanese, english = (ask() for ask in sockets)
    assert english["message"] == "A frame is a JSON object, sent as text."
    for language, frame in (("de", german), ("ja", japanese)):
        with translation.override(language):
            assert frame["message"] == translation.gettext(english["message"]) != english["message"]
        assert frame["code"] == english["code"]


def test_a_live_board_is_the_same_whoever_watched_first(site):
    play_daily(account("Ada"), solve=1)
    address = f"{site.url.replace('http', 'ws', 1)}/ws/v1/leaderboards/tower/today"

    def first_frame(headers):
        with connect(address, additional_headers=headers, open_timeout=30) as socket:
            return json.loads(socket.recv(30))

    assert first_frame(ARABIC) == first_frame({})


def test_mail_goes_in_the_chosen_language_or_else_the_requests(db, client, settings):
    settings.EMAIL_URL, settings.FEWEST_PUBLIC_URL = "smtp://localhost", "http://testserver"
    for name, language in (("Ada", ""), ("Bob", "ja")):
        player = account(name)
        player.email, player.language = f"{name}@example.com", language
        player.save()
        client.post("/reset", {"email": player.email}, headers=GERMAN)
    run_jobs()
    to_ada, to_bob = (message.subject for message in mail.outbox)
    assert "Passwort" in to_ada
    assert "パスワード" in to_bob


def test_the_helper_process_speaks_its_callers_language():
    builder = SetBuilder()
    builder.use_helper_process()
    try:
        for language in ("ja", "en"):
            with translation.override(language):
                said = builder.run(gettext, "Sign in")
                assert said == translation.gettext("Sign in")
                assert said.isascii() == (language == "en")
    finally:
        builder.close()
