"""Changing the site's settings and pages. `seen` is the version that the admin's page showed."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from hashlib import sha256
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.utils import timezone
from email_validator import EmailNotValidError, validate_email

from games.errors import BadInputError
from games.infra.notifications import notify
from games.infra.text import clean_title, normal_line, normal_text
from games.site.kept import TOPIC, kept_settings
from games.site.logos import draw_logos
from games.site.models import (
    LONGEST_ANNOUNCEMENT,
    LONGEST_CONTACT,
    LONGEST_NAME,
    LONGEST_PAGE,
    Logo,
    PageKind,
    SignUp,
    SitePage,
    SiteSettings,
)
from games.site.queries import default_text, page_text, version_of
from games.web.versions import require_unchanged

IDENTITY = ("name", "contact")
LOGO = ("logo_digest",)
SIGN_UP = ("sign_up", "rosters_stay_open")
ANNOUNCEMENT = ("announcement", "announcement_ends_at")

_CHANGED = "Another admin has changed this since you opened the page."


def set_identity(name: str, contact: str, seen: str | None = None) -> None:
    name, contact = clean_name(name), clean_contact(contact)
    with _changing(IDENTITY, seen) as settings:
        settings.name, settings.contact = name, contact


def set_logo(upload: bytes | None, seen: str | None = None) -> None:
    """None goes back to the default."""
    drawn = {} if upload is None else draw_logos(upload)
    digest = sha256(b"".join(drawn.values())).hexdigest()[:16] if drawn else ""
    with _changing(LOGO, seen) as settings:
        settings.logo_digest = digest
        Logo.objects.all().delete()
        Logo.objects.bulk_create(Logo(kind, digest, png) for kind, png in drawn.items())


def set_sign_up(sign_up: SignUp, rosters_stay_open: bool = False, seen: str | None = None) -> None:
    with _changing(SIGN_UP, seen) as settings:
        settings.sign_up, settings.rosters_stay_open = sign_up, rosters_stay_open


def announce(text: str, ends_at: datetime | None = None, seen: str | None = None) -> None:
    """An empty text ends the announcement. A new end alone does not show it again to anyone."""
    if text:
        text = clean_title(text, LONGEST_ANNOUNCEMENT, "An announcement", "bad_announcement")
        require_future(ends_at)
    with _changing(ANNOUNCEMENT, seen) as settings:
        if text != settings.announcement or not settings.is_announcing:
            settings.announcement_number += 1
        settings.announcement, settings.announcement_ends_at = text, ends_at if text else None


def write_page(kind: PageKind, text: str, seen: str | None = None) -> None:
    text = normal_text(text)
    if not 0 < len(text) <= LONGEST_PAGE:
        raise BadInputError(f"A page is 1 to {LONGEST_PAGE:,} characters.", "bad_page")
    if text == default_text(kind):
        # Saving the default unchanged must not stop it from following later releases.
        show_own_page(kind, False, seen)
        return
    with _changing_page(kind, seen):
        SitePage.objects.update_or_create(kind=kind, defaults={"text": text, "is_shown": True})


def show_own_page(kind: PageKind, is_shown: bool, seen: str | None = None) -> None:
    """Set the host's text aside for the default, or bring it back."""
    with _changing_page(kind, seen):
        SitePage.objects.filter(kind=kind).update(is_shown=is_shown)


def clean_name(name: str) -> str:
    return clean_title(name, LONGEST_NAME, "The site’s name", "bad_name")


def clean_contact(typed: str) -> str:
    """An e-mail address or a web address, or nothing."""
    contact = normal_line(typed).removeprefix("mailto:")
    contact = f"https://{contact}" if contact.lower().startswith("www.") else contact
    try:
        if "://" in contact:
            URLValidator(["https", "http"])(contact)
            contact = urlsplit(contact).geturl()  # With its scheme in small letters.
        elif contact:
            parsed = validate_email(contact, check_deliverability=False, allow_display_name=True)
            contact = parsed.normalized
    except (ValidationError, EmailNotValidError) as error:
        message = "A contact is one e-mail address, or a web address that starts with https://."
        raise BadInputError(message, "bad_contact") from error
    if len(contact) > LONGEST_CONTACT:
        raise BadInputError(f"A contact is {LONGEST_CONTACT} characters at most.", "bad_contact")
    return contact


def require_future(moment: datetime | None) -> None:
    if moment and moment <= timezone.now():
        raise BadInputError("That time has passed. Give one that is still to come.", "bad_time")


def _locked_settings() -> SiteSettings:
    return SiteSettings.objects.select_for_update().get_or_create(pk=1)[0]


@contextmanager
def _changing(fields: tuple[str, ...], seen: str | None) -> Iterator[SiteSettings]:
    with transaction.atomic():
        settings = _locked_settings()
        require_unchanged(seen, version_of(settings, *fields), _CHANGED)
        yield settings
        settings.save()
        notify(TOPIC)
    kept_settings.expire()  # The admin's next page must not race the notification.


@contextmanager
def _changing_page(kind: PageKind, seen: str | None) -> Iterator[None]:
    with transaction.atomic():
        _locked_settings()  # The page may have no row of its own to lock.
        require_unchanged(seen, page_text(kind).version, _CHANGED)
        yield
