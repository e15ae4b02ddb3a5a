import re
from datetime import timedelta

from playwright.sync_api import expect

from games.races.models import GRACE, RACE_LENGTH, Room, Seat
from games.races.sockets.feeds import feeds
from games.runs.actions.starting import start_practice
from tests.support import rooms
from tests.support.browser import (
    axe_violations,
    button,
    overflow,
    part,
    press,
    resign,
    small_targets,
    solve_puzzle,
    tap_moves,
    wait_for_puzzle,
)
from tests.support.browser_fixtures import DESKTOP
from tests.support.play import account, detour, play, solution
from tests.support.server import eventually


def find_race(page, game, label):
    page.goto("/races")
    press(page.get_by_role("form", name=game).get_by_role("button", name=label))


def gather(pages, game="Tower"):
    """The first page opens a room, and the others join it by its link."""
    host, *others = pages
    find_race(host, game, "Private room")
    link = host.get_by_label("This room’s link").input_value()
    for page in others:
        page.goto(link)
        press(button(page, "Join the race"))
        expect(button(page, "Leave")).to_be_visible()
    expect(host.locator(".person")).to_have_count(len(pages))
    return link


def scores(page):
    return page.locator(".lane__score b")


def test_three_race_to_a_podium_through_a_reload_and_take_a_rematch(new_page):
    pages = host, reloader, third = new_page(), new_page(), new_page(DESKTOP)
    link = gather(pages, "Die")
    expect(button(third, "Start the race")).to_be_hidden()
    assert axe_violations(host) == []
    press(button(host, "Start the race"))

    solve_puzzle(host, "die", 1)
    resign(host)
    expect(host.get_by_role("heading", name="You have finished")).to_be_visible()
    wait_for_puzzle(third, 1)
    resign(third)

    puzzle = wait_for_puzzle(reloader, 1)
    there, back = detour("die", puzzle)
    tap_moves(reloader, [there])
    reloader.reload()
    wait_for_puzzle(reloader, 1)
    expect(part(reloader, "moves")).to_have_text("1")
    tap_moves(reloader, [back, *solution("die", puzzle)])
    for page in pages:
        expect(scores(page)).to_have_text(["0", "2", "0"])
    assert overflow(reloader) == (0, 0)
    assert axe_violations(host) == []
    resign(reloader)

    podium = ["1 solved · Extra 0", "1 solved · Extra 2", "0 solved · Extra 0"]
    for rank, page in enumerate(pages, 1):
        expect(page.locator(".podium .muted")).to_have_text(podium)
        expect(page.locator("tr.is-you .rank")).to_have_text(str(rank))
    assert axe_violations(host) == []
    assert (overflow(host)[0], small_targets(host)) == (0, [])

    press(button(host, "Rematch"))
    for page in pages[1:]:
        expect(page.get_by_text("A rematch has been called")).to_be_visible()
        expect(page.locator(".podium .muted")).to_have_text(podium)
        press(page.get_by_role("link", name="Go to the rematch"))
    for page in pages:
        expect(page.get_by_role("heading", name="Rematch")).to_be_visible()
        assert page.url == link
    expect(host.locator(".person:not(.is-away)")).to_have_count(3)
    press(button(host, "Start the race"))
    for page in pages:
        wait_for_puzzle(page, 1)
        expect(scores(page)).to_have_text(["0", "0", "0"])


def test_another_player_gets_the_start_button_when_the_host_closes_the_tab(new_page, clock):
    pages = host, heir = new_page(), new_page()
    gather(pages)
    host.close()
    eventually(lambda: not Seat.objects.present(GRACE).filter(number=1).exists())
    clock.shift(GRACE)

    expect(button(heir, "Start the race")).to_be_visible()
    expect(heir.locator(".person.is-away")).to_have_count(1)


def test_a_quick_match_starts_by_itself_and_fits_a_phone(new_page):
    first, second = new_page(), new_page()
    find_race(first, "Tower", "Quick match")
    expect(first.get_by_role("heading", name="Looking for a rival")).to_be_visible()
    assert (axe_violations(first), overflow(first)[0]) == ([], 0)
    find_race(second, "Tower", "Quick match")

    solve_puzzle(first, "tower", 1)

    expect(second.locator(".lane__name")).to_have_text([re.compile("Guest"), "You"])
    wait_for_puzzle(second, 1)
    assert overflow(second) == (0, 0)
    assert axe_violations(second) == []


def test_a_projector_shows_fifty_lanes_on_one_screen_and_then_the_podium(site, new_page, clock):
    code, players = rooms.open_room(site.api, [f"Pupil {number}" for number in range(50)])
    screen = new_page(DESKTOP)
    screen.goto(f"/races/{code}/screen")
    expect(screen.locator(".person")).to_have_count(50)
    assert screen.get_by_role("img", name="QR code").evaluate("(image) => image.naturalWidth")

    runs = rooms.start_race(code, players, clock)
    site.connect(players[30], runs[30]).solve_next()

    expect(screen.locator(".lane__name").first).to_have_text("Pupil 30")
    expect(screen.locator(".lane")).to_have_count(50)
    assert overflow(screen) == (0, 0)
    clock.shift(RACE_LENGTH + timedelta(seconds=5))
    expect(screen.locator(".podium__place--1")).to_contain_text("Pupil 30")


def test_a_lone_visitor_races_a_recording_that_is_labelled_as_one(page):
    play(start_practice(account("Ada"), "tower"), solve=3, move_ms=100)
    page.goto("/races")
    assert axe_violations(page) == []
    find_race(page, "Tower", "Race a ghost")

    expect(page.get_by_text("Your rival is a recording, not a live player.")).to_be_visible()
    expect(scores(page)).to_have_text(["7", "0"])
    expect(page.locator(".lane__name")).to_have_text(["Ada", "You"])
    assert overflow(page) == (0, 0)
    for number in (1, 2, 3, 4):
        solve_puzzle(page, "tower", number)
    expect(page.locator(".lane__name")).to_have_text(["You", "Ada"])
    resign(page)
    expect(page.get_by_text("Ahead of the recording of Ada.")).to_be_visible()


def test_the_host_removes_someone_and_can_let_them_back_in(new_page):
    pages = host, other = new_page(), new_page()
    gather(pages)
    assert (axe_violations(host), small_targets(host)) == ([], [])
    expect(other.get_by_role("button", name="Remove")).to_have_count(0)
    press(host.get_by_role("button", name="Remove Guest"))
    expect(other.get_by_text("The host has removed you")).to_be_visible()
    press(button(host, "Let them back in"))
    expect(host.get_by_text("They can join again")).to_be_visible()
    other.reload()
    press(button(other, "Join the race"))
    for page in pages:
        expect(page.locator(".person")).to_have_count(2)


def test_one_who_was_offline_when_their_quick_match_began_is_back_in_the_queue(page, site, clock):
    find_race(page, "Tower", "Quick match")
    expect(page.get_by_role("heading", name="Looking for a rival")).to_be_visible()
    first = page.url
    eventually(lambda: feeds.by_room)
    page.context.set_offline(True)
    eventually(lambda: not feeds.by_room)
    clock.shift(20)
    for _ in range(2):
        site.api.guest().post("/rooms", {"game": "tower", "quick": True})
    clock.shift(rooms.PAST_THE_COUNTDOWN)

    page.context.set_offline(False)

    expect(page).not_to_have_url(first)
    expect(page.get_by_role("heading", name="Looking for a rival")).to_be_visible()
    assert Room.objects.gathering().get().seats.count() == 1


def test_a_wrong_code_has_its_error_in_view_and_the_focus(page):
    page.goto("/races")
    page.get_by_label("Have a room’s code?").fill("k7m2-qx9d-w4hp")
    press(button(page, "Go to room"))
    expect(page.get_by_text("There is no room with that code")).to_be_in_viewport()
    expect(page.get_by_label("Have a room’s code?")).to_be_focused()
