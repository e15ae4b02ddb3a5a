"""Who may make an account, and the invitations that let them."""

from datetime import datetime

from django.db.models import F

from games.errors import BadInputError
from games.infra.text import clean_title
from games.site.actions.settings import require_future
from games.site.models import LONGEST_NOTE, MOST_USES, Invitation
from games.site.queries import admitting_invitation


def invite(most_uses: int = 1, expires_at: datetime | None = None, note: str = "") -> Invitation:
    if not 1 <= most_uses <= MOST_USES:
        raise BadInputError(f"An invitation is for 1 to {MOST_USES:,} accounts.")
    require_future(expires_at)
    note = note and clean_title(note, LONGEST_NOTE, "A note", "bad_note")
    return Invitation.objects.create(most_uses=most_uses, expires_at=expires_at, note=note)


def revoke(invitation_id: int) -> None:
    """Accounts that it has made stay."""
    Invitation.objects.filter(pk=invitation_id).update(is_revoked=True)


def admit(typed_code: str) -> None:
    """Refuse a sign-up, or spend a use of its invitation. Call in the account's transaction."""
    while invitation := admitting_invitation(typed_code):
        usable = Invitation.objects.filter(
            pk=invitation.pk, is_revoked=False, uses__lt=F("most_uses")
        )
        # If another sign-up has just taken the last use, the next look gives the reason.
        if usable.update(uses=F("uses") + 1):
            return
