from games.site.kept import kept_settings
from games.site.models import SiteSettings


def site_settings() -> SiteSettings:
    """The host's choices, from this process's memory. Threads share the object: never change it."""
    return kept_settings.get()
