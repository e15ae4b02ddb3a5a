from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts.models import Player
from games.errors import NotAllowedError
from games.site.codes import invitation_code
from games.site.kept import kept_settings
from games.site.markdown import STORED_MARKER, page_html
from games.site.models import (
    Invitation,
    Logo,
    LogoKind,
    PageKind,
    SignUp,
    SitePage,
    SiteSettings,
    digest_of,
)
from games.staff.rights import has_staff_rights

_LAPSES = {
    "revoked": gettext_noop("This invitation has been withdrawn. Ask for a new one."),
    "used_up": gettext_noop("This invitation has been used up. Ask for a new one."),
    "expired": gettext_noop("This invitation has expired. Ask for a new one."),
}


def site_settings() -> SiteSettings:
    """The host's choices, from this process's memory. Threads share the object: never change it."""
    return kept_settings.get()


def stored_settings() -> SiteSettings:
    """The same from the database, for whoever must not be a moment behind."""
    return SiteSettings.objects.first() or SiteSettings()


def version_of(settings: SiteSettings, *fields: str) -> str:
    """Of those fields alone, so that admins who change different things do not get in the way."""
    return digest_of(*(str(getattr(settings, field)) for field in fields))


class PageText(NamedTuple):
    shown: str
    is_default: bool
    set_aside: str
    """The host's own text, while the default is shown in its place."""

    @property
    def version(self) -> str:
        return digest_of(*self)

    @property
    def lists_stored(self) -> bool:
        return STORED_MARKER in page_html(self.shown)


def default_text(kind: PageKind) -> str:
    """In the active language. The admin's is English, so a page's version does not vary."""
    return render_to_string(f"site/defaults/{kind}.md").strip()


def page_text(kind: PageKind) -> PageText:
    own = SitePage.objects.filter(kind=kind).first()
    if own and own.is_shown:
        return PageText(own.text, is_default=False, set_aside="")
    return PageText(default_text(kind), is_default=True, set_aside=own.text if own else "")


def usable_invitation(typed: str) -> Invitation:
    """Raises NotAllowedError, with the reason, if the code lets nobody in."""
    if not typed.strip():
        raise NotAllowedError(_("Sign-up is by invitation on this site."), "invitation_needed")
    invitation = Invitation.objects.filter(code=invitation_code(typed)).first()
    if invitation is None:
        message = _("There is no such invitation. Check its code, which has 12 letters and digits.")
        raise NotAllowedError(message, "bad_invitation")
    if lapse := invitation.lapse:
        raise NotAllowedError(_(_LAPSES[lapse]), "bad_invitation")
    return invitation


def admitting_invitation(typed: str) -> Invitation | None:
    """The invitation that a sign-up spends, if it needs one. Raises NotAllowedError to refuse."""
    mode = stored_settings().sign_up
    if mode == SignUp.CLOSED:
        raise NotAllowedError(_("Sign-up is closed on this site."), "sign_up_closed")
    return usable_invitation(typed) if mode == SignUp.INVITATION else None


def may_add_pupils(maker: Player, settings: SiteSettings) -> bool:
    """Pupils can take their accounts over, so a roster would be a way around closed sign-up."""
    is_open = settings.sign_up == SignUp.OPEN or settings.rosters_stay_open
    return is_open or (maker.is_superuser and has_staff_rights(maker))


def mark_png() -> bytes | None:
    png = Logo.objects.filter(kind=LogoKind.MARK).values_list("png", flat=True).first()
    return bytes(png) if png else None
