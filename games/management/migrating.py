"""Lets a command work on an empty database, even if others start at the same moment."""

from django.core.management import call_command


def migrate() -> None:
    call_command("migrate", verbosity=0)
