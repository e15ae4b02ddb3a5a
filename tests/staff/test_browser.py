import pytest
from playwright.sync_api import expect

from games.accounts.models import Player
from games.curation.actions.scheduling import schedule
from games.curation.models import Draft
from games.dailies.models import Event
from games.engine.rules import rules_for
from games.moderation.actions.reports import report
from solvers import notations
from tests.support.api import PASSWORD
from tests.support.browser import (
    axe_violations,
    overflow,
    sign_in,
    small_targets,
    solve_puzzle,
    start,
    tap_spot,
    violations_in_either_theme,
    wait_for_puzzle,
)
from tests.support.browser_fixtures import DESKTOP, PHONE
from tests.support.play import account, play_daily
from tests.support.staff import (
    MIDNIGHT,
    TODAY,
    TOMORROW,
    TOWERS,
    curator,
    draft_by,
    listed,
    moderator,
    puzzles_on,
    sample,
)


@pytest.fixture
def admin_page(new_page):
    """Signs a member of staff in to the admin."""

    def sign_in(player, device=DESKTOP, **options):
        page = new_page(device, **options)
        page.goto("/admin/")
        page.get_by_label("Name").fill(player.name)
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="Overview")).to_be_visible()
        return page

    return sign_in


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def tap(page, *spots):
    page.wait_for_selector(".board [data-spot]")
    for spot in spots:
        tap_spot(page, spot)


def test_a_curator_imports_edits_and_schedules_and_a_player_gets_those_puzzles(
    admin_page, page, clock
):
    file = sample("pebl.csv")
    reading = notations.read_puzzles(rules_for("tower").solver, file.read_bytes())
    expected = [solved.puzzle for solved in reading.puzzles]
    expected[1] = {**expected[1], "goal": [[1, 2], [0], []], "par": 3}

    admin = admin_page(curator())
    click(admin, "Import", "link")
    admin.get_by_label("File").set_input_files(file)
    click(admin, "Preview")
    expect(admin.locator(".puzzle .board svg")).to_have_count(12)
    assert not Draft.objects.exists()
    admin.get_by_label("Title").fill("Shallice’s twelve")
    click(admin, "Save as a set")

    click(admin, "Edit puzzle 2", "link")
    expect(admin.locator("#verdict")).to_have_text("Par 2")
    tap(admin, "goal:2", "goal:0")
    expect(admin.locator("#verdict")).to_have_text("Par 3")
    click(admin, "Save")
    admin.get_by_label("Date").fill(str(TOMORROW))
    admin.get_by_label("Pad a short set").uncheck()
    click(admin, "Schedule")
    expect(admin.get_by_text("is scheduled for 2026-12-26")).to_be_visible()

    clock.move_to(MIDNIGHT)
    page.goto("/")
    expect(page.get_by_text("Shallice’s twelve")).to_be_visible()
    start(page, "tower")
    for number, puzzle in enumerate(expected, 1):
        assert wait_for_puzzle(page, number) == puzzle
        solve_puzzle(page, "tower", number)
    assert puzzles_on(TOMORROW) == expected


def test_a_die_puzzle_is_drawn_from_nothing(admin_page):
    cora = curator()
    draft = draft_by(cora, [], game="die")
    page = admin_page(cora)
    page.goto(f"/admin/games/draft/{draft.pk}/")
    click(page, "Draw a puzzle", "link")
    expect(page.locator("#detail")).to_have_text("The grid has no start (S).")
    marks = {"Die": "0:0", "Gold 1": "1:1", "Gold 2": "2:3", "Gold 3": "4:0", "Gold 4": "4:4"}
    for brush, spot in {**marks, "Exit": "5:4"}.items():
        click(page, brush)
        tap(page, spot)
    click(page, "Wall")
    tap(page, "0:1", "1:0")
    expect(page.locator("#verdict")).to_have_text("Unsolvable")
    expect(page.get_by_role("button", name="Save")).to_be_disabled()

    click(page, "Undo")
    tap(page, "0:1", "0:4", "2:2", "4:2")
    page.get_by_label("Top face").select_option("2")
    page.get_by_label("Top face").select_option("1")
    expect(page.locator("#verdict")).to_have_text("Par 23")
    click(page, "Save")
    expect(page.locator(".puzzle")).to_have_count(1)
    grid = ["S...#", ".1...", "..#2.", ".....", "3.#.4", "....X"]
    assert Draft.objects.get().puzzles == [{"grid": grid, "die": [1, 2, 3], "par": 23}]


def test_a_tower_is_refitted_as_its_balls_and_pegs_change(admin_page):
    cora = curator()
    page = admin_page(cora)
    page.goto(f"/admin/games/draft/{draft_by(cora, []).pk}/puzzles/new/")
    page.get_by_label("Balls").select_option("4")
    page.get_by_label("Left peg", exact=True).select_option("2")
    tap(page, "goal:0", "goal:0")
    expect(page.locator("#verdict")).to_have_text("Unsolvable")
    page.get_by_label("Right peg", exact=True).select_option("3")
    click(page, "Save")
    expect(page.locator(".puzzle")).to_have_count(1)
    [puzzle] = Draft.objects.get().puzzles
    assert (puzzle["start"], puzzle["goal"]) == ([[0, 1], [3, 2], []], [[1, 0], [3, 2], []])


def test_a_best_line_plays_back_and_a_set_is_test_played(admin_page):
    cora = curator()
    page = admin_page(cora)
    page.goto(f"/admin/games/draft/{draft_by(cora).pk}/")
    expect(page.locator(".puzzle .board svg")).to_have_count(len(TOWERS))
    click(page, "Play the best line of puzzle 1")
    page.wait_for_selector("#puzzle-1 .board.is-solved")
    click(page, "Test-play")
    assert wait_for_puzzle(page, 1) == TOWERS[0]


def test_a_moderator_is_warned_watches_a_held_run_and_clears_it(admin_page, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = True
    play_daily(account("Quick"), solve=3, move_ms=5)
    page = admin_page(moderator())
    click(page, "Open the queue", "link")
    click(page, "Details", "link")
    expect(page.get_by_text("you will not rank on 25 December")).to_be_visible()
    click(page, "Show the replay")
    expect(page.locator("#replay .board svg").first).to_be_visible()
    expect(page.get_by_text("Too fast")).to_have_count(3)
    page.get_by_label("Reason").fill("Played it in front of the class")
    click(page, "Clear the run")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert listed() == ["Quick"]


def test_every_kind_of_page_is_accessible_and_fits_a_phone(admin_page):
    ada = Player.objects.create_superuser("Ada", PASSWORD)
    draft = draft_by(ada)
    schedule(draft, TOMORROW)
    run = play_daily(account("Petra"), solve=2)
    filed = report(ada, run.player, None, "Rude")
    page = admin_page(ada, PHONE, color_scheme="dark")
    paths = [
        *("day/", f"day/tower/{TODAY}/", "day/fill/", "draft/", "draft/import/"),
        *(f"draft/{draft.pk}/", f"draft/{draft.pk}/puzzles/1/", "run/?verdict=any"),
        *(f"run/{run.pk}/", f"report/{filed.pk}/", f"player/{run.player_id}/"),
    ]
    for path in ["/admin/", "/report/player/Petra", *(f"/admin/games/{path}" for path in paths)]:
        assert page.goto(path).ok
        assert axe_violations(page) == [], path
        assert overflow(page)[0] <= 0, path


def test_an_event_is_scheduled_reported_and_retitled_on_a_phone(admin_page):
    def check():
        assert violations_in_either_theme(page) == [], page.url
        assert (overflow(page)[0] <= 0, small_targets(page)) == (True, []), page.url

    page = admin_page(Player.objects.create_superuser("Ada", PASSWORD), PHONE)
    click(page, "New event", "link")
    check()
    page.get_by_label("Title").fill("W" * 60)
    page.get_by_label("Closes (UTC)").fill("2026-12-27T18:30")
    page.get_by_label("Set", exact=True).select_option("easy")
    click(page, "Schedule")
    expect(page.get_by_text("27 Dec 2026, 18:30")).to_be_visible()
    check()

    event = Event.objects.get()
    page.goto(f"/report/event/{event.pk}")
    check()
    page.get_by_label("What is wrong?").fill("It says nothing")
    click(page, "Send report")
    expect(page.get_by_text("A moderator will look at it")).to_be_visible()
    page.goto("/admin/queue/")
    assert overflow(page)[0] <= 0
    click(page, "Decide", "link")
    check()
    click(page, "Replace the title", "link")
    page.get_by_label("Reason").fill("Noise")
    click(page, "Replace the title")
    expect(page.get_by_role("heading", name="Untitled event", exact=True)).to_be_visible()
    check()


def test_an_upload_past_the_limit_brings_the_form_back_with_the_limit(page, cora):
    sign_in(page, cora)
    page.goto("/admin/games/draft/import/")
    upload = {"name": "big.txt", "mimeType": "text/plain", "buffer": b"53-14\n" * 500_000}
    page.get_by_label("File").set_input_files(upload)
    page.get_by_role("button", name="Preview").tap()
    expect(page.get_by_text("an upload is 2 MB at most")).to_be_visible()
    expect(page.get_by_label("Or paste the puzzles")).to_be_visible()
