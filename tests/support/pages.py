"""Using the pages without a browser, through Django's test client."""

import re

from django.test import Client
from django.utils.html import strip_tags

from games.accounts.actions.players import create_guest
from tests.support.api import PASSWORD


def visiting_as(player, **options):
    client = Client(**options)
    client.force_login(player)
    return client


def guest_visit():
    guest = create_guest()
    return guest, visiting_as(guest)


def sign_in(client, name, password=PASSWORD, **fields):
    return client.post("/sign-in", {"name": name, "password": password, **fields})


def who(client):
    """The name that the client's cookie stands for, or None."""
    return client.get("/api/v1/me").json().get("name")


def words(response):
    """The text of a page's main part, with its spaces collapsed."""
    main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
    return " ".join(strip_tags(main).split())


def figure(response, part):
    """The text of the element with that `data-part`, or None."""
    found = re.search(rf'data-part="{part}">([^<]*)<', response.text)
    return found and found[1]
