from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import path

from games.curation.models import StaffPreview
from games.staff.base import Section, moment
from games.staff.filters import GameFilter
from games.staff.site import staff_site


@admin.register(StaffPreview, site=staff_site)
class StaffPreviewAdmin(Section[StaffPreview]):
    heading = "Staff previews"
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

    def get_queryset(self, request: HttpRequest) -> QuerySet[StaffPreview]:
        return super().get_queryset(request).filter(league=None)

    def has_view_permission(self, request: HttpRequest, obj: StaffPreview | None = None) -> bool:
        return request.user.has_perm("games.view_look")


# The list's released address, from before its model was renamed.
_list = staff_site.admin_view(staff_site.get_model_admin(StaffPreview).changelist_view)
staff_site.extra_urls.append(path("games/look/", _list))
