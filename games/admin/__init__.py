"""The pages for curators and moderators. Importing a module here registers its section."""

from games.admin import days, decisions, drafts, looks, players, reports, roles, runs  # noqa: F401
from games.admin.site import staff_site

__all__ = ["staff_site"]
