from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.infra.tasks import tidy_up
from games.models import League, Player, Run, Submission
from games.web.submissions import KEPT_FOR, LONGEST_ANSWER
from tests.support.api import PASSWORD
from tests.support.forms import form_on, forms_on, lose_answer, new_browser
from tests.support.pages import who
from tests.support.play import account

pytestmark = pytest.mark.usefixtures("db", "clock")


def play(client, game="tower", mode="daily"):
    forms = forms_on(client.get("/"))
    return next(form for form in forms if game in form.action and form.fields["mode"] == [mode])


def new_league(client, name="Friends"):
    return form_on(client.get("/leagues"), "Create league").filled(name=name)


def sign_in_form(client):
    return form_on(client.get("/sign-in"), "Sign in").filled(name="Ada", password=PASSWORD)


def sign_out(client):
    assert forms_on(client.get("/sign-out"))[0].send(client).status_code == 302


@pytest.mark.parametrize("mode", ["daily", "practice"])
@pytest.mark.parametrize("send_first", [lose_answer, lambda client, form: form.send(client)])
def test_a_new_visitor_who_taps_twice_is_playing_one_run(mode, send_first):
    client = new_browser()
    form = play(client, mode=mode)
    first, second = send_first(client, form), form.send(client)
    assert first.url == second.url == f"/runs/{Run.objects.get().id}/play"
    assert who(client) == Player.objects.get().name
    assert client.get(second.url).status_code == 200


@pytest.mark.parametrize("send_first", [lose_answer, lambda client, form: form.send(client)])
def test_a_new_visitor_who_starts_in_two_tabs_is_playing_one_run(send_first):
    client = new_browser()
    one, other = play(client), play(client)
    assert send_first(client, one).url == other.send(client).url
    assert (Run.objects.count(), who(client)) == (1, Player.objects.get().name)


def test_taps_that_arrive_together_wait_for_one_answer(site):
    home = new_browser()
    forms = [play(home, mode="practice")] * 6 + [play(home, "die")]
    cookies, together = {"csrftoken": home.cookies["csrftoken"].value}, Barrier(len(forms))

    def tap(form):
        together.wait()
        answer = httpx.post(site.url + form.action, data=form.fields, cookies=cookies, timeout=60)
        return answer.headers["Location"], answer.cookies["sessionid"]

    with ThreadPoolExecutor(len(forms)) as taps:
        places, sessions = zip(*taps.map(tap, forms), strict=True)
    assert (len(set(places)), len(set(sessions))) == (2, 1)
    assert (Run.objects.count(), Player.objects.count()) == (2, 1)


def test_another_browser_gets_no_cookie_by_sending_the_same_form():
    client, stranger = new_browser(), new_browser()
    form = play(client)
    lose_answer(client, form)
    stranger.get("/")
    assert form.send(stranger).status_code == 200
    assert who(stranger) is None


def test_a_lost_sign_in_is_given_only_to_the_form_with_the_password():
    account("Ada")
    client = new_browser()
    start = play(client)
    lose_answer(client, sign_in_form(client))
    start.send(client)
    assert who(client).startswith("guest-")


def test_a_sign_in_that_was_signed_out_of_is_not_repeated():
    account("Ada")
    client = new_browser()
    form = sign_in_form(client)
    form.send(client)
    sign_out(client)
    form_on(form.send(client), "Go on").send(client)
    assert who(client) == "Ada"


def test_a_guest_who_started_afresh_gets_a_new_run_from_the_old_page():
    client = new_browser()
    form = play(client)
    first = form.send(client)
    sign_out(client)
    client.cookies.pop("sessionid")
    second = form.send(client)
    assert second.url != first.url
    assert client.get(second.url).status_code == 200


def test_other_words_or_a_new_page_make_a_new_form():
    client = new_browser(account("Ada"))
    form = new_league(client)
    for each in (form, form, form.filled(name="Family"), new_league(client, "Work")):
        each.send(client)
    assert sorted(League.objects.values_list("name", flat=True)) == ["Family", "Friends", "Work"]


def test_another_file_makes_a_new_form():
    client = new_browser(account("Ada"))
    form = new_league(client)
    for content in (b"one", b"one", b"two"):
        form.filled(file=SimpleUploadedFile("set.txt", content)).send(client)
    assert League.objects.count() == 2


def test_a_refused_form_is_tried_anew():
    client = new_browser()
    form = sign_in_form(client)
    assert form.send(client).status_code == 200
    account("Ada")
    form.send(client)
    assert who(client) == "Ada"


def test_a_form_that_was_lost_with_its_process_is_tried_anew(clock):
    client = new_browser(account("Ada"))
    form = new_league(client)
    form.send(client)
    League.objects.all().delete()
    Submission.objects.update(location="")
    clock.shift(LONGEST_ANSWER)
    assert form.send(client).url == f"/leagues/{League.objects.get().pk}"


def test_a_program_that_copies_the_cookie_starts_a_run_each_time():
    client = new_browser(account("Ada"))
    form = play(client, mode="practice")
    form = form.filled(csrfmiddlewaretoken=client.cookies["csrftoken"].value)
    assert form.send(client).url != form.send(client).url


def test_no_password_is_kept_and_the_rest_for_a_day(clock):
    account("Ada")
    client = new_browser()
    sign_in_form(client).send(client)
    tidy_up()
    assert PASSWORD not in str(Submission.objects.values().get())
    clock.shift(KEPT_FOR + timedelta(seconds=1))
    tidy_up()
    assert not Submission.objects.exists()
