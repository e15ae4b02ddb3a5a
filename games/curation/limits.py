"""What a league's owner can keep and send. `solver_time.py` bounds their searches."""

from django.utils.translation import gettext_noop

from games.web.limits import Limit

MOST_IN_A_LEAGUE = 100
MOST_OF_AN_OWNER = 300
"""In all the leagues that they own or co-own."""
MOST_IN_A_FILE = 5
"""How many full sets one file can hold. The set builder reads a file in one go."""
SECONDS_FOR_A_FILE = 5
MAX_UPLOAD_BYTES = 256 * 1024
NEW_SETS = Limit(
    "new sets and files",
    most=100,
    seconds=600,
    refusal=gettext_noop("Too many new sets and files."),
)
