import secrets

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import League
from tests.support.api import PASSWORD
from tests.support.forms import form_on, forms_on, new_browser
from tests.support.pages import words
from tests.support.play import account

pytestmark = pytest.mark.usefixtures("db", "clock")

NAME = '<b>"Friday"</b> & co'


@pytest.fixture
def client():
    return new_browser(account("Ada"))


@pytest.fixture
def form(client):
    return form_on(client.get("/leagues"), "Create league").filled(name=NAME)


def sign_out(client):
    forms_on(client.get("/sign-out"))[0].send(client)


def sign_in(client, name, page="/sign-in"):
    return form_on(client.get(page), "Sign in").filled(name=name, password=PASSWORD).send(client)


def test_after_a_sign_in_elsewhere_it_asks_before_acting_for_the_new_player(client, form):
    bob = account("Bob")
    sign_out(client)
    sign_in(client, "Bob")
    offer = form.send(client)
    assert "Go on as Bob?" in words(offer)
    assert "no-store" in offer["Cache-Control"]
    assert "<b>" not in offer.text
    assert not League.objects.exists()
    form_on(offer, "Go on").send(client)
    assert League.objects.values_list("name", "memberships__player").get() == (NAME, bob.pk)


def test_after_a_sign_out_it_waits_behind_the_sign_in(client, form):
    sign_out(client)
    offer = client.get(sign_in(client, "Ada", form.send(client).url).url)
    form_on(offer, "Go on").send(client)
    assert League.objects.get().name == NAME
    assert client.get("/go-on").url == "/"


def test_a_form_too_long_for_a_cookie_stays_on_a_page(client, form):
    sign_out(client)
    offer = form.filled(note=secrets.token_hex(4000)).send(client)
    assert "Sign in, in a new tab" in words(offer)
    assert form_on(offer, "Go on").fields["name"] == [NAME]


def test_a_password_is_neither_shown_nor_put_in_a_cookie(client):
    form = forms_on(client.get("/account/tokens"))[0].filled(label="bot", current_password=PASSWORD)
    sign_out(client)
    offer = client.get(sign_in(client, "Ada", form.send(client).url).url)
    assert PASSWORD not in offer.text
    assert form_on(offer, "Go on").fields["label"] == ["bot"]
    assert PASSWORD not in words(form.send(client))


def test_a_file_is_asked_for_again(client, form):
    client.cookies.pop("csrftoken")
    offer = form.filled(file=SimpleUploadedFile("set.txt", b"53-14")).send(client)
    assert 'type="file"' in offer.text
    assert "multipart/form-data" in offer.text


def test_a_browser_without_cookies_is_told_to_allow_them(client, form):
    client.cookies.clear()
    assert "allow cookies" in words(form.send(client))


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null"])
def test_another_sites_form_is_not_offered(client, form, origin):
    refusal = form.send(client, Origin=origin)
    assert (refusal.status_code, forms_on(refusal)) == (403, [])
    assert not League.objects.exists()


def test_cancel_never_leaves_the_site(client, form):
    client.cookies.pop("csrftoken")
    offer = form.filled(form_page="javascript:alert(1)").send(client)
    assert "javascript:" not in offer.text
