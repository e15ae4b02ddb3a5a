import re
from datetime import timedelta

import pytest

from frontend.views.accounts.forms import ACCOUNTS_AN_INBOX
from games.actions.credentials import issue_token
from games.actions.passwords import reset_path, set_email
from tests.support.api import Api
from tests.support.pages import sign_in, who, words
from tests.support.play import account

NEW_PASSWORD = "a different horse"


def use_link(client, link, password=NEW_PASSWORD):
    form = client.get(link, follow=True)
    return client.post(form.request["PATH_INFO"], {"password": password}, follow=True)


def ask(client, email):
    return client.post("/reset", {"email": email}, follow=True)


def test_without_mail_the_page_says_to_ask_an_admin(alice, client, mailoutbox):
    set_email(alice, "alice@example.com")
    page = ask(client, alice.email)
    assert "Ask an admin" in words(page)
    assert "Send the link" not in words(page)
    assert mailoutbox == []


def test_a_mailed_link_sets_the_password(alice, client, mail_server):
    set_email(alice, "alice@example.com")
    ask(client, "ALICE@example.com")
    [mail] = mail_server
    assert mail.to == ["alice@example.com"]
    use_link(client, re.search(r"http://testserver(\S+)", mail.body)[1])
    sign_in(client, "Alice", NEW_PASSWORD)
    assert who(client) == "Alice"


def test_the_link_uses_the_sites_public_address(alice, client, mail_server, settings):
    settings.FEWEST_PUBLIC_URL = "https://fewest.example"
    set_email(alice, "alice@example.com")
    ask(client, alice.email)
    assert "https://fewest.example/reset/" in mail_server[0].body


def test_the_answer_does_not_tell_whose_address_it_is(alice, client, mail_server):
    set_email(alice, "alice@example.com")
    assert words(ask(client, alice.email)) == words(ask(client, "nobody@example.com"))
    assert len(mail_server) == 1


def test_an_inbox_cannot_be_flooded(alice, client, mail_server):
    set_email(alice, "alice@example.com")
    pages = [ask(client, alice.email) for _ in range(4)]
    assert len(mail_server) == 3
    assert "Too many" in words(pages[-1])


def test_accounts_that_borrow_an_address_neither_flood_it_nor_crowd_out_its_owner(
    alice, client, mail_server
):
    for player in [alice, *(account(f"Pest {number}") for number in range(20))]:
        set_email(player, "alice@example.com")
    ask(client, alice.email)
    assert len(mail_server) == ACCOUNTS_AN_INBOX
    assert '"Alice"' in mail_server[0].body


def test_an_admins_link_works_once_and_signs_out_everywhere(alice, laptop, client):
    bot = Api(token=issue_token(alice))
    link = reset_path(alice)
    assert "too short" in words(use_link(client, link, "short"))
    assert "Your password is set" in words(use_link(client, link))
    assert (who(laptop), bot.get("/me").status_code) == (None, 401)
    assert "does not work" in words(use_link(client, link, "yet another horse"))


def test_a_link_lapses_after_three_days(alice, client, clock):
    link = reset_path(alice)
    clock.shift(timedelta(days=3, minutes=1))
    assert "does not work" in words(use_link(client, link))


@pytest.mark.parametrize("link", ["x/y", "AA/set-password", f"{'OTk5' * 20}/1-a", "%00/%00"])
def test_a_mangled_link_is_explained(alice, client, link):
    assert "does not work" in words(client.get(f"/reset/{link}"))
