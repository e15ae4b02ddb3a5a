import hashlib

from games.accounts.models import Player


def digest_of(svg: str) -> str:
    """A picture is known by what it shows, so a changed figure or design is another picture."""
    return hashlib.sha256(svg.encode()).hexdigest()


def stored_png(player: Player, digest: str) -> bytes | None:
    png = player.pictures.filter(digest=digest).values_list("png", flat=True).first()
    return None if png is None else bytes(png)


def is_ordered(player: Player, digest: str) -> bool:
    return player.pictures.filter(digest=digest).exists()
