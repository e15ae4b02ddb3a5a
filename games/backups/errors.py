from django.core.management import CommandError


class BackupError(CommandError):
    """Why a copy was not made or restored. Any command that meets it ends with its message."""
