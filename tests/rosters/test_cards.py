import pytest

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.passwords import change_password
from games.accounts.actions.players import create_guest
from games.errors import NotAllowedError
from games.leagues.actions import create_league, join_league, leave_league
from games.leagues.co_owners import name_co_owner, unname_co_owner
from games.leagues.queries import owner_of
from games.models import Player
from games.rosters.actions import cards
from games.rosters.actions.cards import renew_cards
from games.rosters.actions.pupils import delete_pupil
from games.rosters.codes import read_code
from tests.rosters.support import KEY, code_of, pupils_of, use_card
from tests.support.api import PASSWORD
from tests.support.forms import form_on, new_browser
from tests.support.pages import sign_in, who, words
from tests.support.play import account, play_daily


@pytest.fixture
def ana(league, teacher):
    return pupils_of(league, teacher, "Ana")[0]


def member(league, name):
    join_league(league, player := account(name))
    return player


def may_renew(league, pupil, by):
    before = code_of(pupil)
    try:
        renew_cards(league, [pupil.pk], by, KEY)
    except NotAllowedError:
        with pytest.raises(NotAllowedError):
            delete_pupil(league, pupil.pk, by)
    return code_of(pupil) != before


def take_over(client, code, password=PASSWORD):
    form = form_on(client.get("/card/password"), "Make the account mine")
    return form.filled(card_password=code, password=password).send(client)


@pytest.mark.parametrize(
    "typed",
    [
        "01ab-cd23-ef45",
        " OIAB CD23 EF45.",
        "olab–cd23–ef45",
        "０１ABCD23EF45",
        "/card#01ABCD23EF45",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "01ABCD23EF45"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("01AB-CD23", "this has 8"), ("01AB-CD23-EF4Ж", "“Ж”"), ("0" * 12, "does not work")],
)
def test_a_wrong_code_is_told_why(db, typed, cause):
    client, answer = use_card(typed)
    assert (cause in words(answer), who(client)) == (True, None)


def test_a_card_leads_into_its_league_and_lasts_past_the_browser_only_if_asked(league, ana):
    client, answer = use_card(code_of(ana))
    assert "Hello, Ana." in words(client.get(answer.url))
    assert answer.url == f"/leagues/{league.pk}/events"
    assert answer.cookies["sessionid"]["max-age"] == ""
    assert use_card(code_of(ana), stay="on")[1].cookies["sessionid"]["max-age"] > 0


def test_a_get_signs_nobody_in(ana, client):
    client.get("/card", {"card_password": code_of(ana)})
    assert who(client) is None


def test_a_shared_computer_merges_only_a_guest_whom_the_pupil_says_was_them(league, teacher, ana):
    [bo] = pupils_of(league, teacher, "Bo")
    play_daily(guest := create_guest(), solve=1)
    computer, _ = use_card(code_of(ana), new_browser(guest))
    assert (who(computer), ana.runs.count()) == (ana.name, 0)
    play_daily(ana, solve=1)
    use_card(code_of(bo), computer, my_runs="on")
    assert (who(computer), bo.runs.count()) == (bo.name, 0)
    use_card(code_of(bo), new_browser(guest), my_runs="on")
    assert (ana.runs.count(), bo.runs.count()) == (1, 1)


def test_guessing_is_limited_and_shuts_out_no_classmate(league, teacher, ana, monkeypatch):
    monkeypatch.setattr(cards, "WRONG_CODES", cards.WRONG_CODES._replace(most=11))
    [bo] = pupils_of(league, teacher, "Bo")
    for guess in range(10):
        assert "does not work" in words(use_card(f"{code_of(ana)[:4]}{guess:08}")[1])
    assert "Too many wrong codes for this card" in words(use_card(code_of(ana))[1])
    assert "does not work" in words(use_card("1" * 12)[1])
    assert "Too many wrong codes from your address" in words(use_card("2" * 12)[1])
    assert who(use_card(code_of(bo))[0]) == bo.name


def test_a_new_card_ends_the_old_one_and_its_sessions(league, teacher, ana):
    client, _ = use_card(old := code_of(ana))
    renew_cards(league, [ana.pk], teacher, KEY)
    assert (who(client), who(use_card(old)[0])) == (None, None)
    assert who(use_card(code_of(ana))[0]) == ana.name


def test_a_banned_pupils_card_is_refused(ana):
    Player.objects.filter(pk=ana.pk).update(is_banned=True)
    assert "banned" in words(use_card(code_of(ana))[1])


def test_cards_are_for_the_maker_and_the_co_owners_whom_they_name(league, teacher, ana):
    named, later, plain = (member(league, name) for name in ("Named", "Later", "Plain"))
    name_co_owner(league, named, teacher)
    assert [may_renew(league, ana, by) for by in (teacher, named, plain)] == [True, True, False]
    [bo] = pupils_of(league, named, "Bo")
    assert [may_renew(league, bo, by) for by in (teacher, named)] == [False, True]
    leave_league(league, teacher)
    name_co_owner(league, later, named)
    assert [may_renew(league, ana, by) for by in (teacher, named, later)] == [False, True, False]
    assert may_renew(league, bo, later)
    unname_co_owner(league, later, named)
    assert not may_renew(league, bo, later)


@pytest.mark.parametrize("go", [leave_league, lambda league, owner: delete_player(owner)])
def test_an_inheriting_owner_makes_no_cards(league, teacher, ana, go):
    heir = member(league, "Heir")
    go(league, teacher)
    assert (owner_of(league), may_renew(league, ana, heir)) == (heir, False)


def test_taking_over_needs_the_card_and_ends_it(league, teacher, ana, client):
    code = code_of(ana)
    (own, _), (other, _) = use_card(code), use_card(code)
    assert "not the code on your card" in words(take_over(own, "0" * 12))
    assert "choose something else" in words(take_over(own, code, code.lower()))
    assert take_over(own, code).url == "/account"
    assert (who(own), who(other), who(use_card(code)[0])) == (ana.name, None, None)
    sign_in(client, ana.name)
    assert (who(client), may_renew(league, ana, teacher)) == (ana.name, False)


def test_a_card_renewed_while_a_password_is_hashed_takes_nothing_over(
    league, teacher, ana, monkeypatch
):
    hash_password = cards.hash_new_password

    def slowly(*arguments):
        renew_cards(league, [ana.pk], teacher, KEY)
        return hash_password(*arguments)

    monkeypatch.setattr(cards, "hash_new_password", slowly)
    take_over(use_card(code := code_of(ana))[0], code)
    assert Player.objects.get(pk=ana.pk).signs_in_by_card


def test_starting_and_leaving_a_league_wait_for_a_password(league, ana):
    for deed in (lambda: create_league(ana, "Mine"), lambda: leave_league(league, ana)):
        with pytest.raises(NotAllowedError, match="password of your own"):
            deed()
    change_password(ana, PASSWORD)
    leave_league(league, ana)
    assert owner_of(create_league(ana, "Mine")) == ana


@pytest.mark.parametrize("setting", ["name", "password", "email", "tokens", "privacy", "delete"])
def test_settings_wait_for_a_password(ana, setting):
    assert new_browser(ana).get(f"/account/{setting}").url == "/card/password"
