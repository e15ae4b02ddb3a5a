from datetime import date

import pytest
from playwright.sync_api import expect

from games.accounts.actions.deleting import delete_player
from games.accounts.actions.names import rename
from games.dailies.models import Day
from games.leagues.actions import create_league, join_league
from tests.support.api import PASSWORD
from tests.support.browser import axe_violations, overflow, sign_in, small_targets
from tests.support.leaderboards import crowd, result

TODAY = "/leaderboards/tower/today"
PATIENT = {"timeout": 30_000}


def lines(page):
    return [" ".join(text.split()) for text in page.locator("tbody tr").all_inner_texts()]


def test_scores_appear_live_just_as_a_reload_would_show_them(page):
    page.goto(TODAY)
    expect(page.get_by_text("Live", exact=True)).to_be_visible(**PATIENT)
    alice = result("Alice", 5, 61_250)
    expect(page.get_by_role("link", name="Alice")).to_be_visible(**PATIENT)
    expect(page.get_by_text("No one yet")).to_be_hidden()
    result("Zoë", 4)
    expect(page.get_by_role("link", name="Zoë")).to_be_visible(**PATIENT)
    page.get_by_role("link", name="Zoë").focus()
    result("demo-otter-1", 9)
    result("Bob", 4)
    delete_player(alice)
    expect(page.locator("tbody bdi")).to_have_text(["demo-otter-1", "Zoë", "Bob"], **PATIENT)
    expect(page.get_by_role("link", name="Zoë")).to_be_focused()
    expect(page.get_by_role("link", name="Zoë")).to_have_attribute(
        "href", "/players/Zo%C3%AB?game=tower"
    )
    live = lines(page)
    page.reload()
    assert (
        live
        == lines(page)
        == ["1 demo-otter-1 simulated 9 1.000 s", "2 Zoë 4 1.000 s", "2 Bob 4 1.000 s"]
    )


def test_your_rank_and_the_next_page_follow_the_live_board(page):
    sign_in(page, crowd([(10, number) for number in range(50)])[-1])
    page.goto(TODAY)
    expect(page.get_by_role("link", name="Next")).to_be_hidden()
    result("Newcomer", 11)
    expect(page.locator("[data-part=own-rank]")).to_have_text("#51", **PATIENT)
    page.get_by_role("link", name="Next").tap()
    expect(page.locator("tbody bdi")).to_have_text(["p49"])


def test_browsing_needs_no_javascript(new_page):
    page = new_page(java_script_enabled=False)
    sign_in(page, crowd([(200 - number, 1) for number in range(120)])[100])
    result("Early", 3, on=date(2026, 12, 24))
    page.goto("/leaderboards")
    page.get_by_role("link", name="Jump to me").tap()
    expect(page.locator(".is-you")).to_be_in_viewport()
    page.get_by_label("Player’s name").fill("P60")
    page.get_by_role("button", name="Find").tap()
    expect(page.locator("#found")).to_contain_text("p60")
    page.get_by_role("link", name="Earlier day").tap()
    expect(page.locator("tbody bdi")).to_have_text(["Early"])
    page.get_by_role("link", name="Week").tap()
    expect(page.locator("[data-part=count]")).to_have_text("121 players")


def test_a_friend_follows_an_invitation_signs_up_and_joins(new_page):
    owner, friend = new_page(), new_page()
    sign_in(owner, result("Olive", 5))
    result("Stranger", 9)
    owner.goto("/leagues")
    owner.get_by_label("League name").fill("Regulars")
    owner.get_by_role("button", name="Create league").tap()
    owner.get_by_role("button", name="Copy").tap()
    expect(owner.locator("[data-copied]")).not_to_be_empty()
    friend.goto(owner.get_by_label("Anyone with this link").input_value())
    friend.get_by_role("link", name="Sign up").tap()
    friend.get_by_label("Name").fill("Finn")
    friend.get_by_label("Password", exact=True).fill(PASSWORD)
    friend.get_by_role("button", name="Sign up").tap()
    friend.get_by_role("button", name="Join league").tap()
    expect(friend.get_by_text("You have joined Regulars.")).to_be_visible(**PATIENT)
    assert lines(friend) == ["1 Olive 5 1.000 s"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_accessible_and_fit_a_phone(new_page, scheme):
    page = new_page(color_scheme=scheme, reduced_motion="reduce")
    wide = result("W" * 20, 532, 9_999_999)
    result("demo-otter-1", 4, on=date(2026, 12, 24))
    league = create_league(wide, "W" * 40)
    join_league(league, result("Mia", 3))
    other = create_league(result("Olive", 2), "Others")
    sign_in(page, wide)
    for path in [
        *(TODAY, "/leaderboards/tower/2026-12-24", "/leaderboards/die/all-time", "/leagues"),
        *(f"/leagues/{league.pk}", f"/leagues/{league.pk}{TODAY}", f"/invites/{other.invite}"),
        *(f"/leagues/{league.pk}/delete", f"{TODAY}?around=m"),
    ]:
        page.goto(path)
        assert (axe_violations(page), overflow(page)[0], small_targets(page)) == ([], 0, []), path


def test_a_row_follows_its_player_through_a_rename(page):
    alice = result("Alice", 5)
    sign_in(page, alice)
    page.goto(TODAY)
    page.get_by_role("link", name="Alice", exact=True).focus()
    rename(alice, "Alicia")
    result("Bob", 4)
    expect(page.locator("tbody bdi")).to_have_text(["Alicia", "Bob"], **PATIENT)
    expect(page.locator(".is-you a")).to_be_focused()
    assert page.locator(".is-you a").bounding_box()["height"] >= 44


def test_a_page_left_open_past_midnight_says_so_and_offers_the_new_day(page, clock):
    result("Alice", 5)
    page.clock.install()
    page.goto(TODAY)
    expect(page.get_by_text("This day is over")).to_be_hidden()
    clock.shift(12 * 3600)
    page.clock.fast_forward("12:00:01")
    expect(page.locator("#period")).to_have_text("Fri 25 December 2026")
    page.get_by_role("link", name="See the new day").tap()
    expect(page.locator("#period")).to_have_text("Today, 26 December")


def test_a_void_day_shows_its_notice_without_an_error(page):
    page.goto(TODAY)
    Day.objects.update(is_void=True)
    page.reload(wait_until="networkidle")
    expect(page.get_by_text("This day is void")).to_be_visible()
