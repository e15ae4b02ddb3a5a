import pytest

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.passwords import change_password
from games.errors import ConflictError
from games.leagues.actions import create_league, join_league, leave_league
from games.leagues.co_owners import name_co_owner
from games.leagues.queries import climbs, is_owner, owner_of
from games.models import League, Player
from tests.rosters.support import pupils_of
from tests.support.api import PASSWORD, refusal
from tests.support.forms import form_on, forms_on, new_browser
from tests.support.leaderboards import TODAY, player_named, result
from tests.support.pages import visiting_as, words


@pytest.fixture
def league(db, clock):
    league = create_league(player_named("Olive"), "Us")
    for name in ("Mia", "Cy", "Dee"):
        join_league(league, player_named(name))
    return league


def call(name, method, league, route=""):
    send = visiting_as(player_named(name)).generic
    return send(method, f"/api/v1/leagues/{league.pk}{route}")


def roles(league):
    members = call("Mia", "GET", league, "/members").json()["results"]
    return [(member["name"], member["role"]) for member in members if member["role"] != "member"]


def ban(name, is_banned=True):
    Player.objects.filter(name=name).update(is_banned=is_banned)


def test_the_owner_names_and_unnames_and_a_co_owner_steps_down(league):
    for name in ("dee", "Cy", "Dee"):
        assert call("Olive", "PUT", league, f"/co-owners/{name}").status_code == 204
    assert roles(league) == [("Olive", "owner"), ("Dee", "co-owner"), ("Cy", "co-owner")]
    assert call("Cy", "GET", league).json()["invite"] == league.invite
    call("Olive", "DELETE", league, "/co-owners/Dee"), call("Cy", "DELETE", league, "/co-owners/Cy")
    assert roles(league) == [("Olive", "owner")]
    assert refusal(call("Olive", "DELETE", league, "/co-owners/Olive")) == (409, "is_owner")
    assert refusal(call("Olive", "PUT", league, "/co-owners/Nobody"))[0] == 404


@pytest.mark.parametrize(
    ("method", "route", "status"),
    [
        ("POST", "/invite", 200),
        ("GET", "/leaderboards/tower/today/csv", 200),
        ("DELETE", "/members/Mia", 204),
        ("DELETE", "/members/Dee", 403),
        ("DELETE", "/members/Olive", 403),
        ("PUT", "/co-owners/Mia", 403),
        ("DELETE", "/co-owners/Dee", 403),
        ("DELETE", "", 403),
    ],
)
def test_what_a_co_owner_may_do(league, method, route, status):
    for name in ("Cy", "Dee"):
        name_co_owner(league, player_named(name), player_named("Olive"))
    assert call("Cy", method, league, route).status_code == status


def test_a_co_owner_inherits_first_and_stays_ahead_of_those_whom_they_name(league):
    call("Olive", "PUT", league, "/co-owners/Dee")
    assert "Dee becomes the owner" in words(
        new_browser(player_named("Olive")).get(f"/leagues/{league.pk}")
    )
    leave_league(league, player_named("Olive"))
    call("Dee", "PUT", league, "/co-owners/Mia")
    assert roles(league) == [("Dee", "owner"), ("Mia", "co-owner")]


def test_the_owner_of_a_league_from_before_co_owners_stays_its_owner(league):
    league.memberships.update(is_co_owner=False, seniority=None)
    call("Olive", "PUT", league, "/co-owners/Dee")
    assert roles(league) == [("Olive", "owner"), ("Dee", "co-owner")]


def test_a_ban_passes_the_league_on_until_it_is_lifted(league):
    call("Olive", "PUT", league, "/co-owners/Dee")
    ban("Olive")
    call("Dee", "PUT", league, "/co-owners/Cy")
    assert owner_of(league).name == "Dee"
    ban("Olive", False)
    assert roles(league) == [("Olive", "owner"), ("Dee", "co-owner"), ("Cy", "co-owner")]


def test_a_roster_account_never_inherits_any_league_even_once_it_is_taken_over(db):
    olive, coach, mia = map(player_named, ("Olive", "Coach", "Mia"))
    [ana] = pupils_of(school := create_league(olive, "Class"), olive, "Ana")
    change_password(ana, PASSWORD)
    join_league(club := create_league(coach, "Club"), ana)
    for league, owner in ((school, olive), (club, coach)):
        assert (
            refusal(call(owner.name, "PUT", league, f"/co-owners/{ana.name}"))[1]
            == "roster_account"
        )
        assert refusal(call(owner.name, "DELETE", league, f"/members/{owner.name}"))[1] == "no_heir"
        join_league(league, mia)
        leave_league(league, owner)
        assert call("Mia", "GET", league).json()["members"] == ["Mia", ana.name]
    delete_player(mia)
    assert not League.objects.exists()


def test_a_class_whose_owner_is_banned_waits_and_admits_nobody(db):
    olive = player_named("Olive")
    [ana] = pupils_of(league := create_league(olive, "Class"), olive, "Ana")
    ban("Olive")
    seen = call(ana.name, "GET", league).json()
    assert (seen["owner"], seen["invite"], is_owner(league, ana)) == (None, None, False)
    assert "no owner just now" in words(visiting_as(ana).get(f"/leagues/{league.pk}"))
    with pytest.raises(ConflictError, match="no owner"):
        join_league(league, player_named("Stranger"))
    ban("Olive", False)
    assert owner_of(league) == olive


def test_the_page_offers_each_role_its_own_buttons(league):
    owner, path = new_browser(player_named("Olive")), f"/leagues/{league.pk}"
    for name in ("Cy", "Dee"):
        form_on(owner.get(path), "Name").filled(player=player_named(name).pk).send(owner)
    cy = new_browser(player_named("Cy"))
    assert [form.button for form in forms_on(cy.get(path))] == [
        *("Approve each join", "Replace the link", "Remove Mia"),
        *("Rename", "Step down", "Leave league"),
    ]
    assert cy.get(f"{path}/delete").status_code == 403
    form_on(cy.get(path), "Step down").send(cy)
    form_on(owner.get(path), "Make a member again: Dee").send(owner)
    assert roles(league) == [("Olive", "owner")]


def test_a_run_climbs_past_private_and_public_members_alike(league):
    [ana] = pupils_of(league, player_named("Olive"), "Ana")
    result("Mia", 3), result(ana, 4), result("Cy", 5)
    for player, rank in ((ana, 2), (player_named("Mia"), 3)):
        [climb] = climbs(player, "tower", TODAY)
        assert (climb.rank, climb.out_of) == (rank, 3)
