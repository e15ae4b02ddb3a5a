"""The providers that the host has configured, and what players have linked."""

from typing import NamedTuple

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import QuerySet

from games.accounts.addresses import address_key
from games.accounts.models import Player


class Identity(NamedTuple):
    """Someone as a provider knows them. Only `provider` and `uid` say who it is."""

    provider: str
    uid: str
    email: str
    email_is_verified: bool


class Way(NamedTuple):
    """A provider, and a player's link to it if they have one."""

    provider: str
    name: str
    link: SocialAccount | None
    is_offered: bool


def provider_names() -> dict[str, str]:
    """By their ids."""
    providers = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"]
    return {each["provider_id"]: each["name"] for each in providers}


def name_of(provider: str) -> str:
    return provider_names().get(provider, provider)


def links_of(player: Player) -> QuerySet[SocialAccount]:
    links: QuerySet[SocialAccount] = SocialAccount.objects.filter(user=player)
    return links


def ways_of(player: Player) -> list[Way]:
    """Every provider on offer, and then those that were when the player linked them."""
    offered, links = provider_names(), {link.provider: link for link in links_of(player)}
    return [
        Way(provider, name_of(provider), links.get(provider), provider in offered)
        for provider in dict.fromkeys([*offered, *links])
    ]


def is_last_way_in(player: Player, link: SocialAccount) -> bool:
    """A passkey does not count, since it can be lost with its device."""
    working = links_of(player).filter(provider__in=list(provider_names()))
    return not player.has_usable_password() and not working.exclude(pk=link.pk).exists()


def owner_of(identity: Identity) -> Player | None:
    link = SocialAccount.objects.filter(provider=identity.provider, uid=identity.uid).first()
    return link.user if link else None


def may_have_account(identity: Identity) -> bool:
    """Whether an account has the same address, verified on both sides. It is only ever a hint."""
    same = EmailAddress.objects.filter(user__email_key=address_key(identity.email), verified=True)
    return identity.email_is_verified and same.exists()
