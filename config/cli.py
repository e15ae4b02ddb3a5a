import gc
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # With Python's usual threshold, a fifth of starting and migrating goes on collecting garbage.
    gc.set_threshold(50_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line(["fewest", *sys.argv[1:]])
