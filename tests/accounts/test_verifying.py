"""An unverified address gets the request to verify it, and resets. A verified one gets notices."""

import re
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.passwords import change_password, set_email
from games.accounts.actions.verifying import TO_ONE_INBOX
from games.accounts.models import Player
from games.accounts.queries.inboxes import ACCOUNTS_AN_INBOX, accounts_at, has_verified_address
from stack.process import free_port
from tests.accounts.support import verify
from tests.support.api import PASSWORD
from tests.support.jobs import run_jobs
from tests.support.pages import visiting_as, who, words
from tests.support.play import account

ADDRESS = "Alice@example.com"


def give(browser, email=ADDRESS):
    fields = {"current_password": PASSWORD, "email": email}
    page = browser.post("/account/email", fields, follow=True)
    run_jobs()
    return page


def link_in(body):
    return re.search(r"http://testserver(\S+)", body)[1]


def is_verified(name="Alice"):
    return has_verified_address(Player.objects.get(name=name))


def test_signing_up_mails_a_link_through_a_real_server(db, client, settings):
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            self.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    server = Controller(inbox := Inbox(), "127.0.0.1", free_port())
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.EMAIL_URL = f"smtp://127.0.0.1:{server.port}"
    server.start()
    try:
        client.post("/sign-up", {"name": "Zoë", "password": PASSWORD, "email": ADDRESS})
        assert inbox == []
        run_jobs()
    finally:
        server.stop()
    [mail] = inbox
    assert (mail["To"], mail["Subject"]) == (ADDRESS, "Verify your address at Fewest")
    assert "E-mail, not verified" in words(client.get("/account"))
    assert client.post(link_in(mail.get_content())).url == "/account"
    assert "not verified" not in words(client.get("/account"))


def test_a_link_takes_a_tap_works_anywhere_and_signs_nobody_in(laptop, client, mail_server):
    give(laptop)
    link = link_in(mail_server[0].body)
    assert "only if Alice is your account" in words(client.get(link))
    assert not is_verified()
    client.post(link)
    assert (is_verified(), who(client)) == (True, None)
    assert "Your address is verified" in words(laptop.get(link))
    assert "does not work" in words(client.post(link))


@pytest.mark.parametrize("since", ["four days", "another address", "a ban", "a deletion", "a typo"])
def test_a_link_lapses(alice, laptop, client, mail_server, clock, since):
    give(laptop)
    link = link_in(mail_server[0].body)
    {
        "four days": lambda: clock.shift(timedelta(days=4)),
        "another address": lambda: give(laptop, "bob@example.com"),
        "a ban": lambda: Player.objects.update(is_banned=True),
        "a deletion": lambda: delete_player(alice),
        "a typo": lambda: None,
    }[since]()
    assert "does not work" in words(client.post(link + "é" * (since == "a typo")))
    assert not any(map(has_verified_address, Player.objects.all()))


def test_an_address_from_an_earlier_release_is_unverified_until_asked(laptop, mail_server):
    Player.objects.update(email=ADDRESS)
    assert "not verified yet" in words(laptop.get("/account/email"))
    laptop.post("/account/email/link")
    run_jobs()
    laptop.post(link_in(mail_server[0].body))
    assert is_verified()


def test_accounts_that_share_an_inbox_each_verify_it(alice, mail_server):
    for player in (alice, account("Bob")):
        assert not has_verified_address(player)
        give(browser := visiting_as(player))
        assert not is_verified(player.name)
        browser.post(link_in(mail_server[-1].body))
    assert (is_verified("Alice"), is_verified("Bob")) == (True, True)


def test_older_borrowers_do_not_crowd_out_a_verified_owner(db):
    for number in range(ACCOUNTS_AN_INBOX):
        set_email(account(f"Pest {number}"), ADDRESS)
    verify(alice := account("Alice"), ADDRESS)
    assert accounts_at(ADDRESS)[0] == alice


def test_an_inbox_cannot_be_flooded_and_the_address_is_still_saved(db, clock, mail_server):
    for number in range(TO_ONE_INBOX.most + 1):
        page = give(visiting_as(account(f"Pest {number}")), ADDRESS.swapcase())
    assert len(mail_server) == TO_ONE_INBOX.most
    assert "Your address is saved. No link was sent" in words(page)


@pytest.mark.parametrize("was_verified", [True, False])
def test_only_a_verified_address_is_told_of_changes(alice, mail_server, was_verified):
    verify(alice, ADDRESS, was_verified)
    change_password(alice, "a different horse")
    set_email(alice, "new@example.com")
    change_password(alice, "yet another horse")
    run_jobs()
    told = [(mail.to, mail.body.splitlines()[0]) for mail in mail_server]
    expected = [
        ([ADDRESS], 'The Fewest account "Alice" has a new password.'),
        ([ADDRESS], 'The Fewest account "Alice" no longer uses this address.'),
    ]
    assert told == (expected if was_verified else [])


def test_retyping_an_address_keeps_it_verified(alice, laptop, mail_server):
    verify(alice, ADDRESS)
    give(laptop, ADDRESS.lower())
    assert (is_verified(), mail_server) == (True, [])


def test_a_site_without_mail_sends_and_asks_nothing(laptop, mailoutbox):
    assert "verif" not in words(give(laptop))
    assert mailoutbox == []
