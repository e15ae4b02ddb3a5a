import hashlib

from games.accounts.models import Player
from games.pictures.models import Picture


def digest_of(player: Player, svg: str) -> str:
    """A picture is known by what it shows, so a changed figure or design is another picture."""
    return hashlib.sha256(f"{player.pk} {svg}".encode()).hexdigest()


def stored_png(digest: str) -> bytes | None:
    png = Picture.objects.filter(digest=digest).values_list("png", flat=True).first()
    return None if png is None else bytes(png)


def is_ordered(digest: str) -> bool:
    return Picture.objects.filter(digest=digest).exists()
