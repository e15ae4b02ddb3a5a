import unicodedata
from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password

from games.accounts.actions.names import rename
from games.accounts.actions.passwords import set_email
from games.accounts.actions.players import sign_up
from games.accounts.models import REST, FormerName, Player
from games.errors import BadInputError, ConflictError
from games.infra.tasks import tidy_up
from tests.support.api import PASSWORD
from tests.support.jobs import run_jobs
from tests.support.pages import sign_in, who
from tests.support.play import account

pytestmark = pytest.mark.usefixtures("db", "clock")

COMPOSED = "crème-brûlée-77"
FORMS = [COMPOSED, unicodedata.normalize("NFD", COMPOSED)]


@pytest.mark.parametrize("chosen", FORMS)
@pytest.mark.parametrize("typed", FORMS)
@pytest.mark.parametrize("stored_as_it_came", [False, True])
def test_a_password_works_composed_or_not(client, chosen, typed, stored_as_it_came):
    sign_up("Ada", chosen)
    if stored_as_it_came:
        Player.objects.update(password=make_password(chosen))
    sign_in(client, "Ada", typed)
    assert who(client) == "Ada"


@pytest.mark.parametrize(
    ("taken", "typed"),
    [
        ("İpek", "ipek"),
        ("Işık", "IŞIK"),
        ("Straße", "STRASSE"),
        ("Οδυσσέας", "ΟΔΥΣΣΕΑΣ"),
        ("Μάιος", "ΜΑΪΟΣ"),
        ("Ёжик", "ёЖИК"),
        ("Ella", "EIla"),
    ],
)
def test_a_name_in_another_case_is_taken_and_signs_in(client, taken, typed):
    account(taken)
    with pytest.raises(ConflictError):
        account(typed)
    sign_in(client, typed)
    assert who(client) == taken


@pytest.mark.parametrize("names", [("Ella", "Elia"), ("Mali", "Mail"), ("Zoe", "Zoë")])
def test_names_that_read_apart_are_two_accounts(client, names):
    for name in names:
        account(name)
    for name in names:
        sign_in(client, name.lower())
        assert who(client) == name


def test_accounts_that_already_collide_both_sign_in(client):
    for name in ("İpek", "ipek"):
        Player.objects.create(name=name, password=make_password(f"{PASSWORD} {name}"))
    for name in ("İpek", "ipek"):
        for typed in (name, "IPEK"):
            client.logout()
            sign_in(client, typed, f"{PASSWORD} {name}")
            assert who(client) == name


@pytest.mark.parametrize("emoji", ["❤️", "👩‍👩‍👧", "🇫🇷", "1️⃣"])
def test_the_refusal_names_the_emoji(emoji):
    with pytest.raises(BadInputError, match=f"“{emoji}”"):
        account(f"Mia{emoji}")


@pytest.mark.parametrize("typed", ["ANA@BÜCHER.example", "ana@xn--bcher-kva.example"])
def test_a_reset_finds_an_address_however_it_is_written(client, mail_server, typed):
    set_email(account("Ana"), "ana@bücher.example")
    client.post("/reset", {"email": typed})
    run_jobs()
    assert [mail.to for mail in mail_server] == [["ana@bücher.example"]]


def test_a_name_rests_after_a_rename_and_leads_to_its_last_owner(client, clock):
    rename(account("Ada"), "Grace")
    with pytest.raises(ConflictError, match="rests for 30 days"):
        account("ADA")
    assert client.get("/players/Ada?game=die").url == "/players/Grace?game=die"
    clock.shift(REST + timedelta(seconds=1))
    assert client.get("/players/Ada").status_code == 404
    tidy_up()
    assert not FormerName.objects.exists()
    assert account("Ada").name == "Ada"


def test_a_resting_name_can_be_taken_back_by_its_owner():
    ada = account("Ada")
    rename(ada, "Grace")
    rename(ada, "Ada")
    assert list(ada.former_names.values_list("name", flat=True)) == ["Grace"]
