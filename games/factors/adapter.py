"""Where allauth's mfa app meets this site's name and secret key."""

from base64 import urlsafe_b64encode

from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet, InvalidToken
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.errors import ConflictError
from games.site.queries import site_settings


class FactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        return site_settings().name

    def get_totp_label(self, user: Player) -> str:
        return user.name

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {"id": split_domain_port(self.request.get_host())[0], "name": site_settings().name}

    def get_public_key_credential_user_entity(self, user: Player) -> dict[str, object]:
        """allauth would name the passkey after the address, which a family may share."""
        return {**super().get_public_key_credential_user_entity(user), "name": user.name}

    def encrypt(self, text: str) -> str:
        """So that a copy of the database alone makes no codes."""
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return _cipher().decrypt(encrypted_text).decode()
        except InvalidToken as error:
            raise ConflictError(
                _(
                    "The site's secret key has changed since your codes were set up. Use a"
                    " passkey, or ask whoever runs the site to put the key back or to run"
                    " “fewest removefactors”."
                ),
                "key_changed",
            ) from error


def _cipher() -> Fernet:
    key = salted_hmac("second factors", "key", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
