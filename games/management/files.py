"""Input and output for the commands that turn a file into lines of JSON."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from django.core.management.base import BaseCommand, CommandError


def read_bytes(path: str, most_bytes: int) -> bytes:
    """The start of the file, or of standard input for `-`."""
    # One byte over the limit is enough for a reader to refuse a file of any size.
    enough = most_bytes + 1
    try:
        if path == "-":
            return sys.stdin.buffer.read(enough)
        with Path(path).open("rb") as file:
            return file.read(enough)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error


def print_lines(command: BaseCommand, lines: Iterable[str]) -> None:
    try:
        for line in lines:
            command.stdout.write(line)
        command.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` has seen enough. Python would fail again flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
