"""Which language a mail is written in, and what becomes of a player's choice."""

import pytest
from django.template.loader import render_to_string
from django.utils.translation import get_language, override

from games.accounts.actions.mail import send_notice_mail
from games.accounts.actions.passwords import change_password, set_email
from games.accounts.actions.players import create_guest, merge_guest
from games.accounts.actions.resets import find_accounts_to_reset, request_reset, send_reset_mail
from games.accounts.actions.verifying import (
    address_row,
    request_verification,
    send_verification_mail,
)
from games.accounts.models import Player
from tests.accounts.support import verify
from tests.support.downloads import download_of
from tests.support.jobs import run_jobs
from tests.support.play import account

ADDRESS, ORIGIN = "alice@example.com", "http://testserver"


@pytest.fixture
def languages(mail_server, monkeypatch):
    """The active language at each rendering of a subject or a body."""
    seen = []

    def watched(*args):
        seen.append(get_language())
        return render_to_string(*args)

    monkeypatch.setattr("games.accounts.actions.mail.render_to_string", watched)
    return seen


@pytest.mark.parametrize(("choice", "expected"), [("", "de"), ("ja", "ja")])
def test_mail_follows_the_players_choice_or_else_the_request(
    alice, languages, rf, choice, expected
):
    alice.language = choice
    alice.save()
    set_email(alice, ADDRESS)
    with override("de"):
        request_verification(rf.post("/"), alice, ORIGIN)
    run_jobs()
    verify(alice, ADDRESS)
    with override("de"):
        request_reset(ADDRESS, ORIGIN)
        change_password(alice, "a different horse")
    run_jobs()
    assert languages == [expected] * 6


def test_mail_that_was_queued_with_no_language_goes_in_english(alice, languages):
    set_email(alice, ADDRESS)
    send_verification_mail.enqueue(address_row(alice).pk, ORIGIN)
    find_accounts_to_reset.enqueue(ADDRESS, ORIGIN, "")
    send_reset_mail.enqueue(alice.pk, ADDRESS, ORIGIN, "")
    send_notice_mail.enqueue(alice.pk, ADDRESS, "password", "")
    with override("de"):
        run_jobs()
    assert languages == ["en"] * 8


def test_a_name_of_the_other_direction_is_fenced_in_a_mail(db, mail_server):
    send_notice_mail.enqueue(account("ليلى").pk, ADDRESS, "linked", "School")
    run_jobs()
    assert mail_server[0].body.startswith(
        'The Fewest account "\u2068ليلى\u2069" can now be signed in to through School.\n'
    )


@pytest.mark.parametrize(
    ("guests", "accounts", "kept"), [("fr", "", "fr"), ("fr", "ja", "ja"), ("", "ja", "ja")]
)
def test_a_merged_guests_choice_is_kept_unless_the_account_has_one(alice, guests, accounts, kept):
    guest = create_guest()
    Player.objects.filter(pk=guest.pk).update(language=guests)
    Player.objects.filter(pk=alice.pk).update(language=accounts)
    merge_guest(guest, alice)
    assert download_of(Player.objects.get())["language"] == kept
