from functools import cached_property
from hashlib import sha256
from typing import NamedTuple
from unicodedata import east_asian_width
from urllib.parse import quote

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from games.site.codes import LENGTH, groups_of, new_code

DEFAULT_NAME = "Fewest"
LONGEST_NAME = 40
LONGEST_CONTACT = 254
LONGEST_ANNOUNCEMENT = 200
LONGEST_PAGE = 50_000
LONGEST_NOTE = 60
MOST_USES = 10_000


def digest_of(*values: object) -> str:
    """A short text that changes when any of the values does."""
    return sha256(repr(values).encode()).hexdigest()[:16]


class SignUp(models.TextChoices):
    OPEN = "open", "Open"
    INVITATION = "invitation", "By invitation"
    CLOSED = "closed", "Closed"


class Look(NamedTuple):
    """What the frame of every page shows of the settings, as a value that it can be kept by."""

    name: str
    name_width: int
    is_renamed: bool
    logo_digest: str
    contact_link: str


class SiteSettings(models.Model):
    """What every page needs of the host's choices. A site has one row, or none until it is set."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=LONGEST_NAME, default=DEFAULT_NAME)
    contact = models.CharField(
        max_length=LONGEST_CONTACT, blank=True, help_text="An e-mail address or a web address."
    )
    logo_digest = models.CharField(max_length=16, blank=True, help_text="Empty for the default.")
    sign_up = models.CharField(max_length=10, choices=SignUp, default=SignUp.OPEN)
    rosters_stay_open = models.BooleanField(
        default=False, help_text="Leagues' owners may add pupils while sign-up is not open."
    )
    announcement = models.CharField(max_length=LONGEST_ANNOUNCEMENT, blank=True)
    announcement_number = models.PositiveIntegerField(
        default=0, help_text="A reader who has dismissed one announcement still sees the next."
    )
    announcement_ends_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_renamed(self) -> bool:
        return self.name != DEFAULT_NAME

    @property
    def name_width(self) -> int:
        """In letters, of which a Chinese character or an emoji takes two."""
        return sum(2 if east_asian_width(each) in ("W", "F") else 1 for each in self.name)

    @property
    def contact_link(self) -> str:
        is_link = not self.contact or self.contact.startswith(("https://", "http://"))
        return self.contact if is_link else f"mailto:{quote(self.contact, '@')}"

    @cached_property
    def look(self) -> Look:
        return Look(
            self.name, self.name_width, self.is_renamed, self.logo_digest, self.contact_link
        )

    @property
    def is_announcing(self) -> bool:
        ends_at = self.announcement_ends_at
        return bool(self.announcement) and (ends_at is None or timezone.now() < ends_at)


class LogoKind(models.TextChoices):
    MARK = "mark"
    ICON = "icon-192"
    LARGE_ICON = "icon-512"


class Logo(models.Model):
    """One size of the host's logo, as a PNG that the site drew. The upload itself is not kept."""

    kind = models.CharField(max_length=10, choices=LogoKind, primary_key=True)
    digest = models.CharField(max_length=16, help_text="The one that its address carries.")
    png = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.kind


class PageKind(models.TextChoices):
    ABOUT = "about", gettext_lazy("About")
    PRIVACY = "privacy", gettext_lazy("Privacy")
    # Translators: The page with the terms of use.
    TERMS = "terms", gettext_lazy("Terms")


class SitePage(models.Model):
    """The host's own text for a page, in Markdown."""

    kind = models.CharField(max_length=10, choices=PageKind, primary_key=True)
    text = models.TextField()
    is_shown = models.BooleanField(
        default=True, help_text="Going back to the default keeps the text, so it can be undone."
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.kind


class Invitation(models.Model):
    """A link that lets people sign up. It does not record who they were."""

    code = models.CharField(max_length=LENGTH, unique=True, default=new_code)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    most_uses = models.PositiveIntegerField()
    uses = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(null=True, blank=True)
    is_revoked = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"

    @property
    def shown_code(self) -> str:
        return "-".join(groups_of(self.code))

    @property
    def lapse(self) -> str:
        """Why it no longer works: "revoked", "used_up" or "expired". Empty while it does."""
        if self.is_revoked:
            return "revoked"
        if self.uses >= self.most_uses:
            return "used_up"
        return "expired" if self.expires_at and self.expires_at <= timezone.now() else ""
