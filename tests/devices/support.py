from django.test import Client

from tests.support.pages import sign_in, visiting_as

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)
FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:130.0) Gecko/20100101 Firefox/130.0"


def signed_in(user_agent, name="Alice"):
    client = Client(headers={"User-Agent": user_agent})
    assert sign_in(client, name).status_code == 302
    return client


def give_device(player):
    visiting_as(player).get("/account/devices")
