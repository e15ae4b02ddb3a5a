from django.contrib import admin

from games.admin.base import Section, moment
from games.admin.filters import GameFilter
from games.admin.site import staff_site
from games.models import Look


@admin.register(Look, site=staff_site)
class LookAdmin(Section[Look]):
    heading = "Looks"
    lede = "Every secret set and replay that staff have been shown."
    list_display = [
        "player",
        "game",
        "subject",
        moment("first_at", "first"),
        moment("last_at", "last"),
    ]
    list_filter = [GameFilter]
    list_select_related = ["player"]
    ordering = ["-last_at"]
    search_fields = ["player__name", "subject"]
