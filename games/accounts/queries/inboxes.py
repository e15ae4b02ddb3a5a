from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.db.models import Exists, OuterRef

from games.accounts.addresses import address_key
from games.accounts.models import Player

ACCOUNTS_AN_INBOX = 5


def accounts_at(email: str) -> list[Player]:
    """A few accounts with the address: those that have verified it, and then the oldest.

    Anyone can give any address, so other accounts must neither flood nor crowd out its owner.
    """
    verified = Exists(EmailAddress.objects.filter(user=OuterRef("pk"), verified=True))
    accounts = Player.objects.filter(email_key=address_key(email), is_banned=False)
    return list(accounts.order_by(verified.desc(), "pk")[:ACCOUNTS_AN_INBOX])


def has_verified_address(player: Player) -> bool:
    rows = EmailAddress.objects.filter(user=player, email=player.email, verified=True)
    return bool(player.email and rows.exists())


def address_to_verify(key: str) -> EmailAddress | None:
    """What a mailed link is for, unless it has been used or has lapsed."""
    found = EmailConfirmationHMAC.from_key(key)
    return found.email_address if found and not found.email_address.user.is_banned else None
