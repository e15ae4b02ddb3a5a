import segno

from games.leagues.actions import create_league, join_league
from games.leagues.approvals import accept_invitation, set_approval
from games.leagues.co_owners import name_co_owner
from games.models import Pupil
from tests.support.browser import (
    button,
    overflow,
    sign_in,
    small_targets,
    tap_twice,
    violations_in_either_theme,
)
from tests.support.leaderboards import player_named
from tests.support.play import account


def check(page):
    faults = (violations_in_either_theme(page), small_targets(page), overflow(page)[0])
    assert faults == ([], [], 0), page.url


def test_from_a_pasted_list_to_a_scanned_card(new_page, site):
    league = create_league(teacher := account("Teacher"), "W" * 40)
    join_league(league, player_named("Deputy")), join_league(league, player_named("Mia"))
    name_co_owner(league, player_named("Deputy"), teacher)
    set_approval(league, True)
    accept_invitation(league, player_named("W" * 20))
    desk, roster = new_page(), f"/leagues/{league.pk}/roster"
    sign_in(desk, teacher)
    desk.goto(roster)
    desk.get_by_label("Names").fill(f"Surname\tFirst name\nDíaz\tAna\n{'W' * 40}\t{'W' * 39}")
    button(desk, "Check the names").tap()
    desk.get_by_text("Not right?").tap()
    check(desk)
    tap_twice(button(desk, "Make accounts and cards"))
    desk.get_by_role("heading", name="2 sign-in cards").wait_for()
    check(desk)
    card = desk.locator(".sign-in-card", has_text="Ana Díaz")
    code = card.locator("code").inner_text().replace("-", "")
    link = f"{site.url}/card#{code}"
    drawn = segno.make_qr(link, error="m", mask=2).svg_data_uri(light="#fff", omitsize=True)
    assert card.locator("img").get_attribute("src") == drawn
    pupil = f"{roster}/{Pupil.objects.order_by('pk').last().pk}"
    for path in (f"/leagues/{league.pk}", roster, f"{roster}/new-cards", pupil, f"{pupil}/delete"):
        desk.goto(path)
        check(desk)

    phone, sent = new_page(), []
    phone.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))
    phone.goto(link)
    phone.get_by_text("Your card is read").wait_for()
    assert phone.url == f"{site.url}/card"
    check(phone)
    button(phone, "Sign in").tap()
    phone.get_by_text("Hello, Ana Díaz").wait_for()
    assert not any(code in each for each in sent)
    phone.go_back()
    assert phone.get_by_label("Code on your card").input_value() == ""
    phone.goto("/card/password")
    check(phone)
