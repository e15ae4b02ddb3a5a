from games.accounts.addresses import address_key
from games.accounts.models import Player

ACCOUNTS_AN_INBOX = 5


def accounts_at(email: str) -> list[Player]:
    """The oldest few accounts with the address.

    Anyone can give any address, so newer accounts must neither flood nor crowd out its owner.
    """
    accounts = Player.objects.filter(email_key=address_key(email), is_banned=False)
    return list(accounts.order_by("pk")[:ACCOUNTS_AN_INBOX])
