from playwright.sync_api import expect

from games.accounts.models import Player
from games.site.actions.invitations import invite
from games.site.actions.settings import announce, set_identity, set_logo, set_sign_up, write_page
from games.site.models import PageKind, SignUp
from tests.site.support import picture
from tests.support.browser import button, overflow, sign_in, small_targets
from tests.support.browser import violations_in_either_theme as violations
from tests.support.play import account


def test_a_site_of_the_hosts_own_fits_a_phone(page):
    player = account("W" * 20)
    set_identity("The Northumberland Schools Puzzle League", "help@example.org")
    set_logo(picture())
    set_sign_up(SignUp.INVITATION)
    write_page(PageKind.ABOUT, f"| {'wide | ' * 12}\n|{'--|' * 12}\n\n    {'code' * 40}")
    announce("The [cup](/events) is on Friday.")
    sign_in(page, Player.objects.create_superuser("Ada"))
    admin = ["", "sign-up/", f"invitations/{invite().pk}/"]
    for path in ["/about", "/privacy", "/join/x", *(f"/admin/site/{each}" for each in admin)]:
        page.goto(path)
        assert (violations(page), small_targets(page), overflow(page)[0]) == ([], [], 0), path

    sign_in(page, player)
    for name in ("W" * 40, "数" * 40, "نادي الألغاز اليومية", "Puzzles"):
        set_identity(name, "")
        page.goto("/leagues")
        is_one_row = page.locator(".site-header").bounding_box()["height"] < 64
        assert (overflow(page)[0], small_targets(page), is_one_row) == (0, [], True), name

    page.get_by_label("League name").fill("Half typed")
    with page.expect_response("**/announcement/dismiss"):
        button(page, "Dismiss the announcement").tap()
    expect(page.get_by_label("League name")).to_have_value("Half typed")
    page.reload()
    expect(page.locator(".announcement")).to_have_count(0)
