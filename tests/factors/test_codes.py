from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core import serializers
from django.core.cache import cache
from django.core.management import CommandError, call_command

from games.factors.queries import factors_of
from games.web.models import Submission
from tests.factors.support import (
    APP,
    CODES,
    PROMPT,
    App,
    Passkey,
    browser_of,
    place_of,
    recovery_codes,
    type_code,
)
from tests.support.downloads import download_of
from tests.support.forms import form_on, lose_answer
from tests.support.pages import words


def is_in(client):
    return client.get("/admin/").status_code == 200


def opens(player, code):
    client = browser_of(player)
    type_code(client, code)
    return is_in(client)


def test_the_key_outlasts_a_reload_and_a_wrong_code(ada, owner):
    app = App.shown_on(owner.get(APP))
    refused = owner.post(APP, {"one_time_password": app.code(5)})
    assert "not the code that your app shows" in words(refused)
    assert App.shown_on(refused).key == App.shown_on(owner.get(APP)).key == app.key
    assert not factors_of(ada).exists()


def test_a_code_works_once_even_if_the_cache_is_lost(ada, owner, app):
    code, [recovery, *_] = app.code(), recovery_codes(owner)
    assert [opens(ada, each) for each in (code, recovery)] == [True, True]
    cache.clear()
    assert [opens(ada, each) for each in (code, recovery, app.code(-1))] == [False] * 3
    assert "has been used" in words(type_code(browser_of(ada), code))
    assert len(recovery_codes(owner)) == 9


def test_a_code_is_read_as_people_type_it(ada, owner, app):
    arabic = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
    assert opens(ada, f" {app.code()[:3]}\N{NO-BREAK SPACE}{app.code()[3:]} ")
    assert opens(ada, app.code(1).translate(arabic))
    assert opens(ada, recovery_codes(owner)[0].replace("-", ""))
    assert "has 6 digits" in words(type_code(browser_of(ada), "12345"))


def test_guesses_are_limited_for_the_account_and_the_owner_still_gets_in(ada, owner, app, clock):
    [recovery, *_], guesser = recovery_codes(owner), browser_of(ada)
    for wait in ["in 5 min"] * 5 + ["in 1415 min"]:
        for _ in range(5):
            assert "not the code" in words(type_code(guesser, app.code(9)))
        cache.clear()
        assert wait in words(type_code(browser_of(ada), app.code()))
        clock.shift(301)
    assert not opens(ada, app.code())
    assert opens(ada, recovery)
    clock.shift(24 * 3600)
    assert opens(ada, app.code())


def test_guesses_of_recovery_codes_are_limited(ada, owner, app):
    guesser = browser_of(ada)
    for _ in range(5):
        type_code(guesser, "0" * 12)
    assert "Too many wrong codes" in words(type_code(guesser, recovery_codes(owner)[0]))


def test_a_code_that_is_sent_twice_lets_its_browser_in(ada, owner, app):
    client = browser_of(ada)
    form = form_on(client.get("/admin/", follow=True), "Confirm")
    form = form.filled(one_time_password=recovery_codes(owner)[0])
    lose_answer(client, form)
    assert form.send(client).url == "/admin/"
    assert is_in(client)


def test_new_codes_end_the_old_and_what_those_opened(ada, owner, app):
    first, second, third, *_ = recovery_codes(owner)
    thief, rescued = browser_of(ada), browser_of(ada)
    type_code(thief, first), type_code(rescued, second)
    stale = form_on(owner.get(CODES), "Make new codes")
    form_on(rescued.get(CODES), "Make new codes").send(rescued)
    new = recovery_codes(rescued)
    assert (is_in(rescued), is_in(thief), opens(ada, third)) == (True, False, False)
    stale.send(owner)
    assert rescued.get(f"{CODES}.txt").text.split()[-10:] == new


def test_a_new_app_ends_the_old_one(ada, owner, app):
    new = App.set_up(owner)
    assert (is_in(owner), opens(ada, app.code()), opens(ada, new.code())) == (True, False, True)


def test_staff_keep_their_last_factor(ada, owner, app):
    remove = form_on(owner.get(APP), "Remove my app")
    assert "Add another" in words(owner.get(remove.send(owner).url))
    Passkey.added_in(owner)
    form_on(owner.get(APP), "Remove my app").send(owner)
    assert (is_in(owner), opens(ada, app.code())) == (True, False)


def test_no_secret_is_left_readable(ada, owner):
    setting_up = owner.get(APP)
    app, pending = App.shown_on(setting_up), str(dict(owner.session))
    form_on(setting_up, "Use this app").filled(one_time_password=app.code()).send(owner)
    codes, other = recovery_codes(owner), browser_of(ada)
    form_on(other.get(PROMPT), "Confirm").filled(one_time_password=codes[0]).send(other)
    stored = serializers.serialize("json", [*factors_of(ada), *Submission.objects.all()])
    sessions = [each.get_decoded() for each in Session.objects.all()]
    kept = f"{pending} {stored} {sessions} {download_of(ada)}"
    secrets = [app.key, *codes, *(code.replace("-", "") for code in codes)]
    assert [secret for secret in secrets if secret in kept] == []
    for address in (APP, CODES, f"{CODES}.txt"):
        assert "no-store" in owner.get(address)["Cache-Control"]


def test_after_the_secret_key_has_changed_the_page_says_so(ada, owner, app, settings):
    passkey = Passkey.added_in(owner)
    settings.SECRET_KEY = "another"
    client = browser_of(ada)
    assert "secret key has changed" in words(type_code(client, app.code()))
    passkey.use(client)
    form_on(client.get(CODES), "Make new codes").send(client)
    assert opens(ada, recovery_codes(client)[0])


def test_the_command_lets_a_locked_out_admin_begin_again(ada, owner, app):
    with pytest.raises(CommandError, match="No account is named 'Bea'"):
        call_command("removefactors", "Bea")
    call_command("removefactors", "ada", stdout=(said := StringIO()))
    assert "Removed" in said.getvalue()
    assert not is_in(owner)
    client = browser_of(ada)
    page = client.get("/admin/", follow=True)
    assert (place_of(page), "Set up a second factor" in page.text) == (PROMPT, True)
    App.set_up(client)
    assert is_in(client)
