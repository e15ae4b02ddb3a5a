"""Ordering a picture, drawing it, and keeping the table small."""

from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.dailies.set_builder import set_builder
from games.errors import TooManyError
from games.infra.deleting import delete_in_batches
from games.infra.jobs import Queue, job
from games.pictures.drawing import to_png
from games.pictures.models import Picture
from games.pictures.queries import digest_of

MOST_UNDRAWN = 100
MOST_KEPT = 2000
KEPT_FOR = timedelta(days=14)
GIVEN_UP_AFTER = timedelta(minutes=10)


def order_picture(player: Player, svg: str) -> None:
    """Have a job draw the picture, unless it has been ordered before."""
    if Picture.objects.filter(png=None).count() >= MOST_UNDRAWN:
        raise TooManyError(_("Too many pictures are waiting to be drawn."), retry_after=10)
    # Another request may have ordered it just now, or its player may just have been erased.
    with suppress(IntegrityError), transaction.atomic():
        picture = player.pictures.create(digest=digest_of(svg), svg=svg)
        draw_picture.enqueue(picture.pk)


@job(Queue.PICTURES, give_up_after=GIVEN_UP_AFTER)
def draw_picture(picture_id: int) -> None:
    undrawn = Picture.objects.filter(pk=picture_id, png=None)
    if svg := undrawn.values_list("svg", flat=True).first():
        # resvg holds the interpreter while it draws, which would stop the loop that times moves.
        undrawn.update(png=set_builder.run(to_png, svg), svg="")
    delete_in_batches(Picture.objects.filter(pk__lte=picture_id - MOST_KEPT))


def remove_old_pictures() -> int:
    """Remove those that are old, and those that were never drawn, which can then be reordered."""
    now = timezone.now()
    old = Picture.objects.filter(created_at__lt=now - KEPT_FOR)
    given_up = Picture.objects.filter(png=None, created_at__lt=now - GIVEN_UP_AFTER)
    return delete_in_batches(old) + delete_in_batches(given_up)
