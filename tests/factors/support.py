"""An authenticator app and a passkey, as their owners' devices would work them."""

import json
import re
import time
from base64 import b32decode
from hashlib import sha256
from secrets import token_bytes

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.test import Client
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import AttestationObject, AttestedCredentialData, AuthenticatorData

from tests.support.api import PASSWORD
from tests.support.pages import sign_in

ADD = "/account/security/passkeys/new"
APP = "/account/security/app"
CODES = "/account/security/codes"
PROMPT = "/account/second-factor"
SHOW = "/account/confirm/passkey"
SIGN_IN = "/sign-in/passkey"

_FLAG = AuthenticatorData.FLAG


def browser_of(player=None, password=PASSWORD, **options):
    """At an address where passkeys work, and signed in with the password alone."""
    client = Client(headers={"Host": "localhost"}, **options)
    if player:
        assert sign_in(client, player.name, password).status_code == 302
    return client


def place_of(response):
    """Where the redirects ended."""
    return response.wsgi_request.path


class App:
    def __init__(self, key):
        self.key = key.replace(" ", "")

    @classmethod
    def shown_on(cls, page):
        return cls(re.search(r'data-part="key"[^>]*>([A-Z2-7 ]+)<', page.text)[1])

    @classmethod
    def set_up(cls, client):
        app = cls.shown_on(client.get(APP))
        assert client.post(APP, {"one_time_password": app.code(-1)}).status_code == 302
        return app

    def code(self, steps_ahead=0):
        maker = TOTP(b32decode(self.key), 6, hashes.SHA1(), 30)
        return maker.generate(time.time() + 30 * steps_ahead).decode()


def type_code(client, code):
    return client.post(f"{PROMPT}?next=/admin/", {"one_time_password": code})


def recovery_codes(client):
    return re.findall(r"\d{4}-\d{4}-\d{4}", client.get(CODES).text)


class Passkey:
    def __init__(self):
        self.id, self.key = token_bytes(16), ec.generate_private_key(ec.SECP256R1())
        self.owner = None

    @classmethod
    def added_in(cls, client, name="Phone"):
        passkey = cls()
        answer = client.post(ADD, {"name": name, "credential": passkey.made_for(client)})
        assert answer.status_code == 302
        return passkey

    def made_for(self, client, *, is_unlocked=True):
        options = client.get(f"{ADD}?challenge").json()["options"]
        self.owner = options["user"]["id"]
        public = ES256.from_cryptography_key(self.key.public_key())
        credential = AttestedCredentialData.create(bytes(16), self.id, public)
        data = _data(_FLAG.AT, is_unlocked, credential)
        return self._json(
            clientDataJSON=websafe_encode(_client_data("create", options, "http://localhost")),
            attestationObject=websafe_encode(AttestationObject.create("none", data, {})),
        )

    def answer_to(self, client, address, *, is_unlocked=True, origin="http://localhost"):
        options = client.get(f"{address}?challenge").json()["options"]
        asked, data = _client_data("get", options, origin), _data(0, is_unlocked)
        signature = self.key.sign(data + sha256(asked).digest(), ec.ECDSA(hashes.SHA256()))
        return self._json(
            clientDataJSON=websafe_encode(asked),
            authenticatorData=websafe_encode(data),
            signature=websafe_encode(signature),
            userHandle=self.owner,
        )

    def use(self, client, address=SIGN_IN, **fields):
        return client.post(address, {"credential": self.answer_to(client, address), **fields})

    def _json(self, **response):
        name = websafe_encode(self.id)
        whole = {"id": name, "rawId": name, "type": "public-key", "response": response}
        return json.dumps(whole, separators=(",", ":"))


def _data(flags, is_unlocked, credential=b""):
    flags |= _FLAG.UP | (_FLAG.UV if is_unlocked else 0)
    return AuthenticatorData.create(sha256(b"localhost").digest(), flags, 0, credential)


def _client_data(kind, options, origin):
    asked = {"type": f"webauthn.{kind}", "challenge": options["challenge"], "origin": origin}
    return json.dumps(asked).encode()
