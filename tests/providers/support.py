"""Trips to the provider, with Django's test client as the browser on this site."""

import os
from unittest.mock import patch
from urllib.parse import urlsplit

import httpx

from config.providers import openid_providers

ADA = "ada@school.example"


def configure(settings, secret="secret", **issuers):
    variables = {
        f"FEWEST_OIDC_{key}_{part}": value
        for key, issuer in issuers.items()
        for part, value in {
            "ISSUER": issuer,
            "CLIENT_ID": "fewest",
            "CLIENT_SECRET": secret,
        }.items()
    }
    with patch.dict(os.environ, variables):
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": openid_providers()}}


def at_provider(leaving, **answer):
    """Fill in the provider's page. Returns the address that it sends the browser back to."""
    with httpx.Client(
        verify=False, trust_env=False
    ) as browser:  # Plain HTTP needs no certificates.
        step = browser.get(leaving["Refresh"].removeprefix("0; url="), follow_redirects=True)
        step = browser.post(step.url, data=answer)
        back = urlsplit(browser.send(step.next_request).headers["Location"])
    return f"{back.path}?{back.query}"


def trip(client, path, login=ADA, **fields):
    """Press a provider's button, sign in there, and return the page that it all ends on."""
    return client.get(at_provider(client.post(path, fields), login=login), follow=True)


def join(client, name="Ada", login=ADA, **fields):
    trip(client, "/sign-in/school", login)
    return client.post("/sign-up/name", {"name": name, **fields}, follow=True)


def address_of(page):
    return page.redirect_chain[-1][0]
