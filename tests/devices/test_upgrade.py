from importlib import import_module

from django.apps import apps
from django.contrib.sessions.models import Session

from games.devices.models import Device
from tests.devices.support import FIREFOX, IPHONE, signed_in
from tests.support.pages import guest_visit, visiting_as, who, words
from tests.support.play import account

list_devices = import_module("games.migrations.0022_list_devices").list_devices


def test_sessions_from_before_are_listed_named_once_used_and_can_be_ended(db, clock):
    alice = account("Alice")
    unused, used, _ = visiting_as(alice), visiting_as(alice), guest_visit()
    Session.objects.create(pk="unreadable", session_data="x", expire_date="2030-01-01T00:00Z")
    assert not Device.objects.exists()
    list_devices(apps, None)
    assert Device.objects.count() == 2
    used.get("/", headers={"User-Agent": IPHONE})
    laptop = signed_in(FIREFOX)
    listed = words(laptop.get("/account/devices"))
    assert "An unknown browser Last used today" in listed
    assert "Safari on iOS Last used today" in listed
    laptop.post("/account/devices/end")
    assert (who(unused), who(used)) == (None, None)
