"""What the host has set, for templates that may be rendered without a request."""

from django import template

from games.site.kept import kept_settings
from games.site.models import SiteSettings
from games.site.queries import site_settings

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return site_settings().name


@register.simple_tag
def last_known_settings() -> SiteSettings:
    """For an error page, which must not wait for the database."""
    return kept_settings.last_known
