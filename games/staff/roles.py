"""The two groups of staff, made after every migration so that a new site has them."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from games.staff.site import staff_site

ROLES = {
    "Curators": [
        "view_day",
        "change_day",
        "view_draft",
        "change_draft",
        "view_event",
        "change_event",
        "view_series",
        "change_series",
    ],
    "Moderators": [
        "moderate",
        "view_day",
        "view_decision",
        "view_event",
        "view_player",
        "view_report",
        "view_run",
    ],
}

staff_site.register(Group, GroupAdmin)


@receiver(post_migrate)
def create_roles(app_config: AppConfig, **_: Any) -> None:
    if app_config.label != "games":
        return
    create_permissions(app_config, verbosity=0)  # Django's own receiver runs after this one.
    permissions = Permission.objects.filter(content_type__app_label=app_config.label)
    for name, codenames in ROLES.items():
        group, _created = Group.objects.get_or_create(name=name)
        group.permissions.add(*permissions.filter(codename__in=codenames))
