"""Checks of text alone. Nothing here is sent anywhere."""

import json

import pytest
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from games.errors import BadInputError
from games.reminders import vapid
from games.reminders.services import known_address
from games.reminders.subscriptions import read_subscription
from stack.push_service import Device

KEYS = Device("").keys
POINT = urlsafe_base64_decode(KEYS["p256dh"])


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:APA91b-_", "google"),
        ("https://jmt17.google.com/fcm/send/a", "google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA=", "mozilla"),
        ("https://web.push.apple.com/QGx", "apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b%2F%3d", "windows"),
    ],
)
def test_a_browsers_address_is_known_and_kept_as_it_is(endpoint, service):
    address = known_address(endpoint)
    assert (address.service, str(address.url)) == (service, endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        *("", "fcm.googleapis.com/a", "//fcm.googleapis.com/a", "https:fcm.googleapis.com/a"),
        *("http://fcm.googleapis.com/a", "http://fcm.googleapis.com:443/a"),
        *("wss://fcm.googleapis.com/a", "https://fcm.googleapis.com:8443/a"),
        *("https://fcm.googleapis.com:x/a", "https://fcm.googleapis.com:99999/a"),
        *("https://fcm.googleapis.com.example.org/a", "https://a.fcm.googleapis.com/a"),
        *("https://fcmXgoogleapis.com/a", "https://storage.googleapis.com/a"),
        *("https://notpush.apple.com/a", "https://push.apple.com/a", "https://.push.apple.com/a"),
        *("https://fcm.googleapis.com@example.org/a", "https://me@fcm.googleapis.com/a"),
        *("https://example.org\\.push.apple.com/a", "https://example.org#.push.apple.com/a"),
        *("https://example.org?.push.apple.com/a", "https://example.org%2f.push.apple.com/a"),
        *("https://example.org/.push.apple.com/a", "https://example.org:.push.apple.com/a"),
        *("https://fcm。googleapis.com/a", " https://fcm.googleapis.com/a"),
        *("https://fcm.googleapis.com/a\n", "https://fcm.googleapis.com/a\0"),
        *("https://127.0.0.1/a", "https://[::1]/a", "https://localhost/a"),
        pytest.param("https://fcm.googleapis.com/" + "a" * 2000, id="long"),
    ],
)
def test_any_other_address_is_unknown(endpoint):
    assert known_address(endpoint) is None


def subscription(endpoint="https://web.push.apple.com/a", **keys):
    return json.dumps({"endpoint": endpoint, "keys": KEYS | keys})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "cannot be read"),
        ("[]", "Expected `object`"),
        ('{"endpoint": "https://web.push.apple.com/a"}', "missing required field `keys`"),
        (subscription(auth=None), "keys.auth"),
        (subscription("https://example.org/a"), "does not send to"),
        (subscription(p256dh=""), "p256dh"),
        (subscription(p256dh="é"), "p256dh"),
        (subscription(p256dh=urlsafe_base64_encode(b"\4" + b"\1" * 64)), "p256dh"),
        (subscription(p256dh=urlsafe_base64_encode(b"\2" + POINT[1:33])), "p256dh"),
        (subscription(auth="c2hvcnQ"), "auth is not 16 bytes"),
        (subscription(auth=KEYS["auth"] + " "), "auth is not 16 bytes"),
        ('{"a":' + "[" * 20_000, "cannot be read"),
    ],
    ids=range(12),
)
def test_a_bad_subscription_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInputError, match=cause):
        read_subscription(text)


def test_keys_may_come_padded():
    assert read_subscription(subscription(auth=KEYS["auth"] + "==")).auth == KEYS["auth"]


def test_the_sites_key_follows_from_its_secret_key_in_every_release(settings):
    settings.SECRET_KEY = "a" * 32
    assert (
        vapid.public_key()
        == "BNanRq0hy9ykTjc79mECkroYNd5fukSS07S4FNS9G2hl7tFhEF2CzRvpRKygl3d8WlCDHH1bLCWT--0NrjiD8wk"
    )
    settings.SECRET_KEY = "b" * 32
    assert not vapid.public_key().startswith("BNanRq0h")
