from games.leagues.actions import create_league, join_league
from games.leagues.co_owners import name_co_owner
from games.leagues.queries import owner_of
from games.models import Player
from tests.support.leaderboards import player_named


def test_whoever_stands_in_for_a_banned_owner_cannot_keep_the_league(db):
    founder, second, third = map(player_named, ("Ada", "Bob", "Cy"))
    league = create_league(founder, "Club")
    league.memberships.update(is_co_owner=False, seniority=None)  # As earlier releases stored it.
    join_league(league, second), join_league(league, third)
    Player.objects.filter(pk=founder.pk).update(is_banned=True)
    name_co_owner(league, third, second)
    Player.objects.filter(pk=founder.pk).update(is_banned=False)
    assert owner_of(league) == founder
