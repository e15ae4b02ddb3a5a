import json
from random import Random

import pytest
from django.core.cache import cache
from django.test import Client
from fido2.utils import websafe_decode, websafe_encode
from websockets.sync.client import connect

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.players import create_guest
from games.accounts.actions.signing_out import disconnect
from games.accounts.sockets import identify
from games.factors.actions.changes import MOST_PASSKEYS, add_passkey
from games.factors.queries import factors_of
from games.races.actions.rooms import open_room
from tests.accounts.support import verify
from tests.factors.support import ADD, APP, SHOW, SIGN_IN, Passkey, browser_of, place_of
from tests.support.downloads import download_of
from tests.support.forms import form_on
from tests.support.jobs import run_jobs
from tests.support.pages import visiting_as, who, words
from tests.support.play import account, play_daily
from tests.support.server import eventually

NOT_ACCEPTED = "That passkey was not accepted"


@pytest.fixture
def alice(db, clock):
    return account("Alice")


@pytest.fixture
def passkey(alice):
    return Passkey.added_in(browser_of(alice))


@pytest.mark.parametrize(("leave_runs", "runs"), [("", 1), ("on", 0)])
def test_it_signs_in_and_brings_the_guests_runs(alice, passkey, leave_runs, runs):
    client, guest = browser_of(), create_guest()
    client.force_login(guest)
    play_daily(guest, solve=1)
    assert passkey.use(client, next="/archive", leave_runs=leave_runs).url == "/archive"
    assert (who(client), alice.runs.count()) == ("Alice", runs)


def test_it_never_leads_to_another_site(passkey):
    assert passkey.use(browser_of(), next="https://elsewhere.example/").url == "/"


def test_a_players_password_is_still_enough(alice, passkey, settings):
    settings.FEWEST_SECOND_FACTOR = True
    client = browser_of(alice)
    assert "Phone" in client.get("/account/security").text
    assert client.get("/account/password").status_code == 200
    assert client.get(APP).status_code == 403
    assert factors_of(alice).count() == 1


def test_it_can_be_renamed_and_removed_by_its_owner_alone(alice, passkey):
    page = f"/account/security/passkeys/{factors_of(alice).get().pk}"
    other = browser_of(account("Bob"))
    assert other.get(page).status_code == 404
    other.post(page, {"name": "Mine"}), other.post(page, {"remove": ""})
    client = browser_of(alice)
    assert form_on(client.get(page), "Save").fields["name"] == ["Phone"]
    assert "&lt;b&gt;Old one" in client.post(page, {"name": " <b>Old  one"}, follow=True).text
    assert "removed" in words(client.post(page, {"remove": ""}, follow=True))
    stranger = browser_of()
    assert passkey.use(stranger, next="/archive").url == "/sign-in?next=/archive"
    assert NOT_ACCEPTED in words(stranger.get("/sign-in"))
    assert who(stranger) is None


def test_a_change_needs_a_recent_proof_which_a_passkey_gives(alice, passkey, clock):
    client = browser_of(alice)
    answer = Passkey().made_for(client)
    clock.shift(601)
    assert client.post(ADD, {"name": "Late", "credential": answer}).url.startswith(
        "/account/confirm"
    )
    assert "Use a passkey" in client.get(ADD, follow=True).text
    assert factors_of(alice).count() == 1
    assert passkey.use(client, SHOW, next=ADD).url == ADD
    assert client.get(ADD).status_code == 200


def test_someone_elses_passkey_proves_nothing(passkey, clock):
    client = browser_of(account("Bob"))
    clock.shift(601)
    passkey.use(client, SHOW)
    assert place_of(client.get(ADD, follow=True)) == "/account/confirm"


def test_an_answer_is_good_once_from_this_site_and_from_an_unlocked_device(alice, passkey):
    client = browser_of()
    for fault in ({"is_unlocked": False}, {"origin": "https://elsewhere.example"}):
        client.post(SIGN_IN, {"credential": passkey.answer_to(client, SIGN_IN, **fault)})
        assert who(client) is None
    answer = {"credential": passkey.answer_to(client, SIGN_IN)}
    client.post(SIGN_IN, answer)
    locked = Passkey().made_for(client, is_unlocked=False)
    assert "could not be checked" in client.post(ADD, {"name": "Key", "credential": locked}).text
    client.post("/sign-out")
    client.get(f"{SIGN_IN}?challenge")
    client.post(SIGN_IN, answer)
    assert who(client) is None


def test_a_banned_account_stays_out(alice, passkey):
    alice.is_banned = True
    alice.save()
    client = browser_of()
    assert "banned" in words(client.get(passkey.use(client).url))
    assert "_auth_user_id" not in client.session


def test_a_rooms_socket_follows_its_browser_to_the_new_cookie(site, monkeypatch):
    client, callers = browser_of(alice := account("Alice")), []

    def noting(scope):
        callers.append(identify(scope))
        return callers[-1]

    monkeypatch.setattr("games.races.sockets.consumer.identify", noting)
    monkeypatch.setattr("games.races.sockets.consumer._SECONDS_BETWEEN_CHECKS", 0)
    url = f"{site.url.replace('http', 'ws', 1)}/ws/v1/rooms/{open_room(alice, 'tower').code}"
    headers = {"Cookie": f"sessionid={client.session.session_key}", "Origin": site.url}
    with connect(url, additional_headers=headers) as socket:
        socket.recv()
        Passkey.added_in(client)
        eventually(lambda: len(callers) == 2)
        cache.clear()  # The way from the old cookie to the new one is not kept for long.
        disconnect(alice, "another device")
        eventually(lambda: len(callers) == 3)
    assert all(callers)


def damaged(answer):
    whole, source = json.loads(answer), Random(0)
    yield from ["", "null", "{}", "[" * 20_000, '{"a":"\\u0000"}', '{"response":{"a":1}}']
    for part, text in whole["response"].items():
        good = websafe_decode(text)
        cuts = [good[: source.randrange(len(good))] for _ in range(3)]
        odd = [b"\xff" * 40, b"9" * 40, b"\x81" * 5000, b"[" * 5000, b"[]", b"\xa0"]
        for value in [1, "A", *map(websafe_encode, cuts + odd)]:
            response = {**whole["response"], part: value}
            yield json.dumps({**whole, "response": response}, separators=(",", ":"))


@pytest.mark.any_storage
def test_a_damaged_answer_is_refused_with_a_reason(alice, passkey):
    client = browser_of(alice)
    for answer in damaged(Passkey().made_for(client)):
        page = client.post(ADD, {"name": "Key", "credential": answer}).text
        assert "could not be checked" in page or "made no passkey" in page
    stranger = browser_of()
    for answer in damaged(passkey.answer_to(stranger, SIGN_IN)):
        assert stranger.post(SIGN_IN, {"credential": answer}).url == "/sign-in"


def test_a_verified_address_is_told_of_a_new_one(alice, settings, mailoutbox):
    verify(alice, "alice@example.com")
    settings.EMAIL_URL = "smtp://localhost"
    Passkey.added_in(browser_of(alice))
    run_jobs()
    assert mailoutbox[-1].body.startswith('The Fewest account "Alice" has a new passkey.')


def test_an_account_holds_only_so_many(alice):
    for _ in range(MOST_PASSKEYS):
        add_passkey(alice, "Key", {})
    assert "20 passkeys at most" in browser_of(alice).get(ADD).text


@pytest.mark.parametrize(
    ("host", "secure", "reason"),
    [
        ("127.0.0.1:8000", False, "IP address"),
        ("[::1]", True, "IP address"),
        ("school.lan", False, "plain HTTP"),
        ("school.lan", True, ""),
        ("localhost:8000", False, ""),
    ],
)
def test_where_none_can_work_the_button_is_left_out(alice, settings, host, secure, reason):
    settings.ALLOWED_HOSTS = ["*"]
    how = {"headers": {"Host": host}, "secure": secure}
    assert ("with a passkey" in Client().get("/sign-in", **how).text) == (not reason)
    page = visiting_as(alice).get("/account/security", **how).text
    assert (reason in page, "Add a passkey" in page) == (True, not reason)


def test_it_is_named_in_the_download_and_goes_with_the_account(alice, passkey):
    [row] = download_of(alice)["factors"]
    assert row.keys() == {"type", "name", "created_at", "last_used_at"}
    assert row["name"] == "Phone"
    delete_player(alice)
    client = browser_of()
    passkey.use(client)
    assert who(client) is None
