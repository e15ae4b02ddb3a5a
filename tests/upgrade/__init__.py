"""Whatever was stored with a release opens, whole, in every later one."""

from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"

# Fixtures hold sessions that were signed with this, so it can never change.
SECRET_KEY = "not a secret: it signs the sessions of the upgrade fixtures"
