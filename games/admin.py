"""The admin. Importing a module here registers its section."""

from games.curation.admin import days, drafts, previews  # noqa: F401
from games.events.admin import events  # noqa: F401
from games.figures import admin as figures  # noqa: F401
from games.moderation.admin import decisions, players, queue, reports, runs, words  # noqa: F401
from games.series import admin as series  # noqa: F401
from games.site import admin as site  # noqa: F401
from games.staff import roles  # noqa: F401
from games.staff.site import staff_site

__all__ = ["staff_site"]
