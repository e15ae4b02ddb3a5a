import re
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.actions.credentials import issue_token
from games.accounts.actions.passwords import reset_path, set_email
from games.accounts.queries.inboxes import ACCOUNTS_AN_INBOX
from games.infra.job_runner import run_next_job
from games.infra.jobs import Queue
from games.infra.models import Job
from tests.support.api import Api
from tests.support.jobs import run_jobs
from tests.support.pages import sign_in, who, words
from tests.support.play import account

NEW_PASSWORD = "a different horse"


def use_link(client, link, password=NEW_PASSWORD):
    form = client.get(link, follow=True)
    return client.post(form.request["PATH_INFO"], {"password": password}, follow=True)


def ask(client, email):
    page = client.post("/reset", {"email": email}, follow=True)
    run_jobs()
    return page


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


def test_asking_does_the_same_work_whoever_has_the_address(alice, client, mail_server):
    def statements(email):
        with CaptureQueriesContext(connection) as queries:
            client.post("/reset", {"email": email})
        return [query["sql"].split("(")[0] for query in queries]

    set_email(alice, "alice@example.com")
    assert statements(alice.email) == statements("nobody@example.com") != []
    assert mail_server == []


def test_no_mail_goes_to_an_address_that_was_removed_meanwhile(alice, client, mail_server):
    set_email(alice, "alice@example.com")
    client.post("/reset", {"email": alice.email})
    assert run_next_job(Queue.DEFAULT)
    set_email(alice, "")
    run_jobs()
    assert mail_server == []


@pytest.mark.parametrize(("code", "is_retried"), [(450, True), (550, False)])
def test_a_refused_address_is_tried_again_unless_the_refusal_is_final(
    alice, client, mail_server, monkeypatch, code, is_retried
):
    def refuse(*_):
        raise SMTPRecipientsRefused({alice.email: (code, b"No such mailbox")})

    monkeypatch.setattr("games.accounts.actions.mail.send_mail", refuse)
    set_email(alice, "alice@example.com")
    ask(client, alice.email)
    assert Job.objects.exists() == is_retried
