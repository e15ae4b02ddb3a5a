"""What the host has set: the site's name, logo and announcement."""

from django import template

from frontend.site.views.announcement import is_due
from games.site import addresses
from games.site.kept import kept_settings
from games.site.markdown import line_html
from games.site.models import SiteSettings
from games.site.queries import site_settings

register = template.Library()

register.simple_tag(addresses.logo_address)
register.simple_tag(addresses.preview_address)
register.filter("markdown_line", line_html)
register.filter("has_announcement", lambda request: bool(request) and is_due(request))


@register.simple_tag
def site_name() -> str:
    """For a template that is rendered without a request, such as a mail."""
    return site_settings().name


@register.simple_tag
def last_known_settings() -> SiteSettings:
    """For an error page, which must not wait for the database."""
    return kept_settings.last_known
