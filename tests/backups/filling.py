"""A site whose rows are hard to copy."""

import json

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount

from games.accounts.models import Player
from games.curation.models import Draft
from games.site.models import Logo, LogoKind
from tests.stack.inside import every_row, live_a_little
from tests.stack.support import fewest

AWKWARD = 'A tab\t, a line\r\n\\.\n\\N "é" 🎲'


def filled(settings):
    """Fills the site that has these settings. Returns Alice's token, her open run and every row."""
    code = "from tests.backups.filling import fill; fill()"
    done = fewest(settings, "shell", "--verbosity", "0", "--command", code)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def fill():
    token, open_run = live_a_little()
    alice = Player.objects.get(name="Alice")
    zoe = Player.objects.get(name="Zoë")
    Draft.objects.create(game="tower", title=AWKWARD)
    EmailAddress.objects.create(user=alice, email="alice@example.com", verified=True)
    SocialAccount.objects.create(user=alice, provider="school", uid="1", extra_data={"a": AWKWARD})
    Authenticator.objects.create(user=zoe, type="totp", data={"secret": AWKWARD, "b": None})
    Logo.objects.create(kind=LogoKind.values[0], png=bytes(range(256)))
    print(json.dumps([token, open_run, every_row()]))
