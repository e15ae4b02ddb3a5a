"""To strangers, a private player races as a guest and leaves no ghost."""

from games.accounts.actions.privacy import set_private
from games.accounts.models import Player
from games.leagues.actions import create_league, join_league
from games.races.actions.ghosts import race_ghost
from games.races.queries.ghosts import ghost_name, ghost_to_offer
from games.runs.actions.starting import start_practice
from tests.support.api import Api
from tests.support.pages import visiting_as
from tests.support.play import account, play
from tests.support.rooms import RoomClient, column, open_room, room_of, start_race


def room_with_a_hermit(api):
    """Hermit is its host, and shares a league with Mate."""
    code, callers = open_room(api, ["Hermit", "Mate", "Stranger"])
    hermit, mate = (Player.objects.get(name=name) for name in ("Hermit", "Mate"))
    join_league(create_league(mate, "Class"), hermit)
    set_private(hermit, True)
    return code, callers


def test_a_rooms_socket_names_them_to_league_mates_alone(site):
    code, (hermit, mate, stranger) = room_with_a_hermit(Api(site.url))
    hosts = []
    for caller in (hermit, mate, stranger, Api(site.url)):
        with RoomClient(caller, code) as client:
            pushed = client.until()
        assert pushed["standings"] == room_of(caller, code)["standings"]
        assert ("Hermit" in client.heard[0]) == (caller in (hermit, mate))
        hosts.append(pushed["players"][0]["name"])
    assert hosts[2] == hosts[3]
    assert hosts[2].startswith("guest-")
    elsewhere = hermit.post("/rooms", {"game": "tower"}).json()["code"]
    assert room_of(stranger, elsewhere)["host"] not in hosts


def test_the_final_standings_give_strangers_neither_their_name_nor_their_run(api, clock):
    code, callers = room_with_a_hermit(api)
    runs = start_race(code, callers, clock)
    for solve, run in zip((3, 2, 1), runs, strict=True):
        play(run, solve=solve)
    _, mate, stranger = callers
    assert column(room_of(mate, code), "name", "run")[0] == ("Hermit", runs[0]["id"])
    assert column(room_of(stranger, code), "rank", "run")[0] == (1, None)
    for name in ("Mate", "Stranger"):
        client = visiting_as(Player.objects.get(name=name))
        page = client.get(f"/races/{code}")
        for address in ("", "/screen", "/1", "/1.csv"):
            answer = client.get(f"/races/{code}{address}")
            assert (answer.status_code, "Hermit" in answer.text) == (200, name == "Mate"), address
        assert (runs[0]["id"] in page.text) == (name == "Mate")


def test_their_ghost_is_not_offered_and_loses_its_name_for_strangers(db, clock):
    hermit, mate, stranger, newcomer = map(account, ["Hermit", "Mate", "Stranger", "Newcomer"])
    join_league(create_league(mate, "Class"), hermit)
    original = play(start_practice(hermit, "tower"), solve=3)
    ghosts = [race_ghost(player, original).ghost for player in (mate, stranger)]
    assert ghost_to_offer("tower", newcomer) == original

    set_private(original.player, True)
    assert ghost_to_offer("tower", newcomer) is None
    assert [ghost_name(ghost) for ghost in ghosts] == ["Hermit", "A private player"]
