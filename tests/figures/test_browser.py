from datetime import timedelta

from playwright.sync_api import expect

from games.accounts.models import Player
from tests.support.browser import overflow, press, sign_in, violations_in_either_theme
from tests.support.play import account, play_daily


def test_an_admin_reads_the_figures_on_a_phone(page, clock):
    play_daily(account("Ann"), solve=2, skip=3)
    clock.shift(timedelta(days=2))
    sign_in(page, Player.objects.create_superuser("Root", "unused"))
    page.goto("/admin/")
    press(page.get_by_role("main").get_by_role("link", name="figures"))
    returns = page.get_by_role("region", name="Who comes back")
    press(returns.locator("summary"))
    cells = returns.get_by_role("row", name="25 Dec 2026").get_by_role("cell")
    expect(cells).to_have_text(["1", "0", "not yet known", "not yet known"])
    assert (overflow(page)[0], violations_in_either_theme(page)) == (0, [])
