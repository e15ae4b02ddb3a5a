import re
from datetime import timedelta

import pytest
from django.core import serializers
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.actions.deleting import delete_player
from games.accounts.names import clean_name
from games.errors import ConflictError
from games.leagues.actions import create_league, delete_league, join_league, remove_player
from games.models import Membership, Player, Pupil, Submission
from games.rosters import account_names
from games.rosters.actions import pupils
from games.rosters.actions.pupils import remove_unused_pupils
from tests.rosters.support import code_of, pupils_of, use_card
from tests.support.forms import form_on, lose_answer, new_browser
from tests.support.leaderboards import result
from tests.support.pages import who, words
from tests.support.play import account


@pytest.fixture
def desk(teacher):
    """The teacher's browser."""
    return new_browser(teacher)


def paste(client, league, text):
    page = client.get(f"/leagues/{league.pk}/roster")
    return form_on(page, "Check the names").filled(names=text).send(client)


def confirmation(client, league, text):
    return form_on(paste(client, league, text), "Make accounts")


def codes_on(response):
    return re.findall(r"<code>([-\w]{14})</code>", response.text)


def listed(league):
    return sorted(league.listed_names().values())


def test_a_paste_makes_nothing_until_it_is_confirmed_and_then_private_accounts(league, desk):
    form = confirmation(desk, league, "Name\nDíaz, Ana\n<b>Bo</b>")
    assert not Pupil.objects.exists()
    sheet = desk.get(form.send(desk).url)
    assert listed(league) == ["<b>Bo</b>", "Ana Díaz"]
    assert ("<b>Bo" in sheet.text, "no-store" in sheet["Cache-Control"]) == (False, True)
    players = Player.objects.filter(pupil__league=league).order_by("pk")
    assert [who(use_card(code)[0]) for code in codes_on(sheet)] == [each.name for each in players]
    for player in players:
        assert (player.is_private, player.email, player.signs_in_by_card) == (True, "", True)
        assert Player.objects.named(player.name.upper()).get() == player


def test_the_database_holds_no_code_and_no_printing_key(league, desk):
    [code] = codes_on(desk.get(confirmation(desk, league, "Ana").send(desk).url))
    use_card(code)
    stored = serializers.serialize("json", [*Pupil.objects.all(), *Submission.objects.all()])
    stored += str(dict(desk.session))
    for secret in (code, code.replace("-", ""), desk.cookies["printing_key"].value):
        assert secret not in stored


def test_a_second_tap_or_tab_makes_nobody_twice_and_the_same_sheet_shows(league, desk):
    form, other_tab = (confirmation(desk, league, "Ana\nBo") for _ in range(2))
    first = lose_answer(desk, form)
    assert codes_on(desk.get(form.send(desk).url)) == codes_on(desk.get(first.url)) != []
    again = words(other_tab.send(desk))
    assert ("No new names" in again, again.count("Already on the roster")) == (True, 2)
    assert listed(league) == ["Ana", "Bo"]


def test_a_second_paste_adds_only_newcomers_unless_a_namesake_is_ticked(league, desk):
    confirmation(desk, league, "Ana\nBo").send(desk)
    sheet = desk.get(confirmation(desk, league, "ana\nBo\nCy").send(desk).url)
    assert (len(codes_on(sheet)), "Show all 3" in sheet.text) == (1, True)
    confirmation(desk, league, "Bo").filled(pupil="Bo").send(desk)
    assert listed(league) == ["Ana", "Bo", "Bo (2)", "Cy"]


def test_a_refused_paste_is_kept(league, desk):
    page = paste(desk, league, text := "Ana\n" + "B" * 81)
    assert ("Line 2" in words(page), text in page.text) == (True, True)


def test_only_the_browser_that_made_a_sheet_shows_it_and_only_for_a_day(
    league, desk, teacher, clock
):
    sheet = confirmation(desk, league, "Ana").send(desk).url
    [code] = codes_on(desk.get(sheet))
    assert codes_on(new_browser(teacher).get(sheet)) == []
    clock.shift(timedelta(hours=25))
    assert "No cards to print" in words(desk.get(sheet))
    assert use_card(code)[1].status_code == 302


def test_a_lost_sheet_is_replaced_without_signing_out_those_who_have_their_cards(
    league, desk, teacher
):
    ana, bo = pupils_of(league, teacher, "Ana", "Bo")
    (anas, _), lost = use_card(code_of(ana)), code_of(bo)
    form, stale = (
        form_on(desk.get(f"/leagues/{league.pk}/roster/new-cards"), "Make new") for _ in range(2)
    )
    [code] = codes_on(desk.get(form.send(desk).url))
    assert "Nothing was done" in desk.get(stale.send(desk).url).text
    assert (who(anas), who(use_card(lost)[0]), who(use_card(code)[0])) == (ana.name, None, bo.name)


def test_a_name_is_corrected_but_not_to_a_classmates(league, desk, teacher):
    ana, _ = pupils_of(league, teacher, "Anna", "Bo")
    form = form_on(desk.get(f"/leagues/{league.pk}/roster/{ana.pk}"), "Save the name")
    assert "on the roster already" in words(form.filled(name="BO").send(desk))
    form.filled(name="Ana").send(desk)
    assert "changed to “Ana” meanwhile" in words(form.filled(name="Annie").send(desk))
    assert listed(league) == ["Ana", "Bo"]


def test_a_listed_name_shows_only_inside_its_league(league, desk, teacher):
    [ana] = pupils_of(league, teacher, "Ana Díaz")
    result(ana, 3)
    club = create_league(coach := account("Coach"), "Club")
    join_league(club, ana)
    for path in (
        "/leagues/{}",
        "/api/v1/leagues/{}/members",
        "/leagues/{}/leaderboards/tower/best/csv",
    ):
        assert "Ana Díaz" in desk.get(path.format(league.pk)).text
        elsewhere = new_browser(coach).get(path.format(club.pk)).text
        assert (ana.name in elsewhere, "Díaz" in elsewhere) == (True, False)


@pytest.mark.parametrize("path", ["", "/read", "/add", "/cards", "/new-cards", "/{}", "/{}/delete"])
def test_the_roster_is_for_owners(league, teacher, client, path):
    [ana] = pupils_of(league, teacher, "Ana Díaz")
    address = f"/leagues/{league.pk}/roster{path.format(ana.pk)}"
    for player, statuses in [(ana, {403}), (account("Stranger"), {302, 404})]:
        client.force_login(player)
        answers = [client.get(address), client.post(address, {"pupil": "Bo", "player": ana.pk})]
        assert {each.status_code for each in answers} - {405} <= statuses
        assert not any("Díaz" in each.text for each in answers)
    assert listed(league) == ["Ana Díaz"]


def test_two_hundred_accounts_take_a_few_queries_and_have_names_that_anyone_could(league, teacher):
    with CaptureQueriesContext(connection) as queries:
        players = pupils_of(league, teacher, *(f"Pupil {n}" for n in range(200)))
    assert len(queries) < 35
    assert len({clean_name(player.name) for player in players}) == 200


def test_a_generated_name_is_never_one_that_is_taken(league, teacher, monkeypatch):
    account("Brave Otter 2345")
    drawn = iter(["brave-otter-2345", "calm-owl-7777"])
    monkeypatch.setattr(account_names, "_draw", lambda: next(drawn))
    assert pupils_of(league, teacher, "Ana")[0].name == "calm-owl-7777"


def test_a_makers_accounts_are_bounded_across_leagues_for_a_year(
    league, desk, teacher, clock, monkeypatch
):
    monkeypatch.setattr(pupils, "MAX_PUPILS_A_YEAR", 3)
    pupils_of(old := create_league(teacher, "Old"), teacher, "Ana", "Bo")
    delete_league(old)
    refused = confirmation(desk, league, "Cy\nDi").send(desk)
    assert "you have 1 left, not 2" in words(refused)
    assert form_on(refused, "Make accounts").fields["pupil"] == ["Cy", "Di"]
    clock.shift(timedelta(days=366))
    monkeypatch.setattr(pupils, "MAX_MEMBERS", 3)
    pupils_of(league, teacher, "Cy", "Di")
    with pytest.raises(ConflictError, match="room for 0 more"):
        pupils_of(league, teacher, "Ed")


def test_a_removed_pupil_keeps_the_account_and_comes_back_under_their_name(league, desk, teacher):
    [ana] = pupils_of(league, teacher, "Ana")
    remove_player(league, ana, teacher)
    assert (remove_unused_pupils(), who(use_card(code_of(ana))[0])) == (0, ana.name)
    form_on(desk.get(f"/leagues/{league.pk}"), "Let back in: Ana").send(desk)
    assert listed(league) == ["Ana"]


def test_deleting_an_account_asks_first(league, desk, teacher):
    [ana] = pupils_of(league, teacher, "Ana")
    path = f"/leagues/{league.pk}/roster/{ana.pk}"
    form_on(desk.get(f"{path}/delete"), "Delete for good").send(desk)
    assert not Player.objects.filter(pk=ana.pk).exists()
    assert "no longer on the roster" in words(desk.get(path, follow=True))


@pytest.mark.parametrize("what_goes", ["league", "maker"])
def test_when_a_class_ends_its_names_go_and_only_used_accounts_stay(league, teacher, what_goes):
    ana, _ = pupils_of(league, teacher, "Ana", "Bo")
    use_card(code_of(ana))
    delete_league(league) if what_goes == "league" else delete_player(teacher)
    assert (Membership.objects.count(), remove_unused_pupils()) == (0, 1)
    assert who(use_card(code_of(ana))[0]) == ana.name
