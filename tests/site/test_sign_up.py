"""Sign-up that is open, by invitation or closed."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.accounts.actions.players import create_guest
from games.accounts.models import Player
from games.errors import NotAllowedError
from games.leagues.actions import create_league
from games.races.actions.rooms import open_room
from games.rosters.actions.pupils import add_pupils
from games.site.actions.invitations import invite, revoke
from games.site.actions.settings import set_sign_up
from games.site.codes import invitation_code
from games.site.models import Invitation, SignUp
from tests.site.support import save
from tests.support.api import PASSWORD, refusal
from tests.support.forms import form_on, forms_on, new_browser
from tests.support.pages import visiting_as, who, words
from tests.support.play import account, play_daily


def sign_up(api, name="Cy", **fields):
    return api.post("/players", {"name": name, "password": PASSWORD, **fields})


@pytest.fixture
def by_invitation(api):
    set_sign_up(SignUp.INVITATION)


def test_an_admins_link_leads_to_an_account_and_is_used_up(admin):
    save(admin, "sign-up", sign_up="invitation")
    made = save(admin, "invitations", "Make the link", note="For Cy")
    link = re.search(r'value="http://testserver(/join/[^"]+)"', made.text)[1]
    browser = new_browser()
    page = browser.get(f"{link.lower()}).", follow=True)
    form = form_on(page, "Sign up").filled(name="Cy", password=PASSWORD)
    assert [form.send(browser).status_code for _ in range(2)] == [302, 302]
    assert who(browser) == "Cy"
    assert "For Cy 1 of 1 used Used up" in words(admin.get("/admin/site/invitations/"))
    assert "has been used up" in words(new_browser().get(link))


@pytest.mark.parametrize(
    "typed",
    [
        "k7m2 qx0d w1hp",
        "K7M2–QXOD–WlHP.",
        "Ｋ７Ｍ２ＱＸ０ＤＷ１ＨＰ\u200b\n",
        "Join us: <https://x.example/join/K7M2-QX0D-W1HP/?utm_source=chat>!",
        "https://x.example/sign-up?invitation=K7M2-QX0D-W1HP",
    ],
)
def test_a_code_is_read_as_people_pass_it_on(typed):
    assert invitation_code(typed) == "K7M2QX0DW1HP"


def test_each_refusal_names_its_cause_and_makes_nothing(api, by_invitation, clock):
    expired, revoked = invite(expires_at=timezone.now() + timedelta(hours=1)), invite()
    revoke(revoked.pk)
    clock.shift(timedelta(hours=1))
    assert refusal(sign_up(api)) == (403, "invitation_needed")
    for code, cause in {"x": "no such", expired.code: "expired", revoked.code: "withdrawn"}.items():
        answer = sign_up(api, invitation=code)
        assert refusal(answer) == (403, "bad_invitation")
        assert cause in answer.json()["message"]
    assert not Player.objects.exists()


def test_only_a_sign_up_that_succeeds_and_needs_it_spends_a_use(api):
    code = invite().code
    assert sign_up(api, invitation=code).status_code == 201
    set_sign_up(SignUp.INVITATION)
    assert refusal(sign_up(api, invitation=code)) == (409, "name_taken")
    assert Invitation.objects.get().uses == 0


def test_a_crowd_gets_no_more_accounts_than_the_link_has_uses(site):
    set_sign_up(SignUp.INVITATION)
    code = invite(most_uses=2).code
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda n: sign_up(site.api, f"Crowd {n}", invitation=code), range(6))
    assert sorted(each.status_code for each in answers) == [201] * 2 + [403] * 4
    assert (Player.objects.count(), Invitation.objects.get().uses) == (2, 2)


def test_while_closed_a_guest_plays_on_and_an_account_signs_in(api):
    api.sign_up("Ada")
    browser, code = new_browser(), invite().code
    form = form_on(browser.get("/sign-up"), "Sign up").filled(name="Cy", password=PASSWORD)
    set_sign_up(SignUp.CLOSED)
    assert "Sign-up is closed" in words(form.send(browser))
    guest = api.guest()
    assert refusal(sign_up(guest, invitation=code)) == (403, "sign_up_closed")
    assert guest.start()["mode"] == "daily"
    assert api.sign_in("Ada").get("/me").json()["guest"] is False
    assert not Player.objects.filter(name="Cy").exists()


@pytest.mark.parametrize(
    ("mode", "code"), [(SignUp.INVITATION, "invitation_needed"), (SignUp.CLOSED, "sign_up_closed")]
)
def test_whoever_cannot_sign_up_is_not_told_which_names_are_taken(api, mode, code):
    api.sign_up("Cy")
    set_sign_up(mode)
    assert refusal(sign_up(api)) == (403, code)


def test_the_commands_that_make_accounts_work_while_closed(api):
    set_sign_up(SignUp.CLOSED)
    call_command("demo", players=2, days=1, verbosity=0)
    call_command("createsuperuser", name="Ada", interactive=False, verbosity=0)
    assert Player.objects.filter(is_guest=False).count() == 3


@pytest.mark.parametrize("mode", [SignUp.INVITATION, SignUp.CLOSED])
def test_no_page_offers_a_sign_up_without_saying_what_it_takes(api, mode):
    league, guest = create_league(account("Ada"), "Club"), create_guest()
    run, room = play_daily(guest, solve=1), open_room(guest, "die")
    set_sign_up(mode)
    paths = ["/", "/sign-in", "/sign-out", "/account", "/leagues", "/divisions/tower"]
    paths += ["/how-to-play", "/leaderboards/tower/today", f"/invites/{league.invite}"]
    paths += [f"/runs/{run.pk}/result", f"/races/{room.code}"]
    browser = visiting_as(guest)
    for path in paths:
        page = browser.get(path)
        offers = set(re.findall(r'href="/sign-up[^>]*>([^<]*)', page.text))
        assert offers <= ({"Use an invitation"} if mode == SignUp.INVITATION else set()), path
        assert not re.search("Sign up|Pick a name", words(page)), path
    page = browser.get("/sign-up")
    assert re.search("Sign-up is (closed|by invitation)", words(page))
    assert len(forms_on(page)) == (mode == SignUp.INVITATION)


@pytest.mark.parametrize("mode", [SignUp.INVITATION, SignUp.CLOSED])
def test_a_roster_is_no_way_around_it_unless_an_admin_allows_that(api, mode):
    teacher, admin = account("Tess"), Player.objects.create_superuser("Ada")
    league = create_league(teacher, "Class")
    set_sign_up(mode)
    page = visiting_as(teacher).get(f"/leagues/{league.pk}/roster")
    assert ("only an admin can add pupils" in words(page), forms_on(page)) == (True, [])
    with pytest.raises(NotAllowedError, match="only an admin"):
        add_pupils(league, teacher, ["Sam"], "key")
    assert len(add_pupils(create_league(admin, "Own"), admin, ["Sam"], "key")) == 1
    set_sign_up(mode, rosters_stay_open=True)
    assert len(add_pupils(league, teacher, ["Sam"], "key")) == 1
