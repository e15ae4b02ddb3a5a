from games.accounts.models import Player
from games.leagues.actions import create_league
from games.leagues.approvals import accept_invitation, set_approval
from games.leagues.co_owners import name_co_owner
from games.leagues.models import League
from games.rosters.actions.pupils import add_pupils
from games.rosters.codes import code_from, new_secret
from games.rosters.models import Pupil
from tests.support.forms import form_on, new_browser
from tests.support.play import account

KEY = "a printing key"


def pupils_of(league, maker, *names):
    return add_pupils(league, maker, names, KEY)


def code_of(player):
    """The code on a card that was made with `KEY`."""
    return code_from(KEY, Pupil.objects.get(player=player).card_salt)


def use_card(code, client=None, **fields):
    """The browser, and the answer to its sign-in."""
    client = client or new_browser()
    form = form_on(client.get("/card"), "Sign in").filled(card_password=code, **fields)
    return client, form.send(client)


def give_roster_rows(player, other):
    """A row for each key to a player that co-owners, requests and rosters have."""
    league = League.objects.filter(memberships__player=player).first()
    pupil = Player.objects.create(name="quiet-pupil")
    pupil.memberships.create(league=league, named_by=player)
    player.league_requests.create(league=league)
    Pupil.objects.create(player=pupil, maker=player, card_digest=new_secret())
    Pupil.objects.create(player=player, maker=other, card_digest=new_secret())


def give_class_forms(owner, league, member):
    """Something for each form of co-owners, requests and rosters to act on."""
    pupils_of(league, owner, "Pupil")
    name_co_owner(league, member, owner)
    waited_for = create_league(member, "Selective")
    for asked, player in ((league, account("Asker")), (waited_for, owner)):
        set_approval(asked, True)
        accept_invitation(asked, player)
