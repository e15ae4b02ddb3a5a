"""Takes over from allauth once a provider has answered.

allauth's own next step would sign the guest out, and lose their runs.
"""

from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthError, Provider
from django.http import HttpRequest
from django.utils.translation import gettext as _

from frontend.providers.trips import Answered, failure, turn_back
from games.infra.language import isolate
from games.providers.queries import Identity


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> None:
        """Of all that a provider tells, only the address is kept. This runs before it is stored."""
        claims = sociallogin.account.extra_data["id_token"]
        if str(claims["sub"]) != sociallogin.account.uid:
            raise ValueError("The ID token and the user's details are of two people.")
        sociallogin.state["auth_time"] = claims.get("auth_time")
        sociallogin.account.extra_data = {"email": data.get("email", "")}

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        account, addresses = sociallogin.account, sociallogin.email_addresses
        is_verified = any(address.verified for address in addresses)
        identity = Identity(account.provider, account.uid, account.extra_data["email"], is_verified)
        raise Answered(identity, sociallogin.state)

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Provider,
        error: str,
        exception: Exception | None,
        extra_context: dict[str, Any],
    ) -> None:
        named = {"provider": isolate(provider.name)}
        if "state" not in extra_context:
            message = _(
                "That answer from %(provider)s has been used, is too old, or was meant for"
                " another browser."
            )
            raise turn_back(request, message % named)
        if error == AuthError.CANCELLED:
            message = _("Signing in with %(provider)s was cancelled, or not allowed there.")
            raise turn_back(request, message % named)
        answer = [request.GET.get(part) for part in ("error", "error_description")]
        raise failure(request, provider.sub_id, exception or answer)
