"""Where the site's pictures are. An address changes with its picture, so browsers may keep it."""

from django.templatetags.static import static
from django.urls import reverse

from games.site.models import LogoKind, Look, SiteSettings, digest_of

DEFAULT_LOGOS = {
    LogoKind.MARK: "img/logo.svg",
    LogoKind.ICON: "img/icon-192.png",
    LogoKind.LARGE_ICON: "img/icon-512.png",
}
DEFAULT_PREVIEW = "img/preview.png"


def logo_address(settings: SiteSettings | Look, kind: LogoKind) -> str:
    if not settings.logo_digest:
        return static(DEFAULT_LOGOS[kind])
    return f"{reverse('logo', args=[kind])}?v={settings.logo_digest}"


def preview_address(settings: SiteSettings | Look) -> str:
    """Of the picture that a chat app shows for a link to the site."""
    if not (settings.is_renamed or settings.logo_digest):
        return static(DEFAULT_PREVIEW)
    return f"{reverse('site-preview')}?v={digest_of(settings.name, settings.logo_digest)}"
