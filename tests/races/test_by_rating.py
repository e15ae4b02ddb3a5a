"""Quick matches and the pace-setter go by rating."""

from statistics import fmean

import pytest

from games.accounts.models import Player
from games.races.actions.ghosts import race_any_ghost
from games.races.heats import heats_of
from games.races.models import Race
from games.runs.models import Mode
from tests.support import rooms
from tests.support.pages import visiting_as, words
from tests.support.play import account, play
from tests.support.training import rate


@pytest.mark.parametrize(
    ("ratings", "heats"),
    [
        ([1200, 2000], [[0, 1]]),
        ([1200, 2000, 2010], [[0, 1, 2]]),
        ([1500] * 6, [[0, 1, 2, 3, 4, 5]]),
        ([1400, 1600, 1450, 1550], [[0, 2, 3, 1]]),
        ([1200, 2000, 1250, 1900], [[0, 2], [3, 1]]),
        ([1500, 1500, 1500, 2100], [[0, 1, 2, 3]]),
        ([1200, 1210, 1600, 1610, 1620, 2000, 2010], [[0, 1], [2, 3, 4], [5, 6]]),
    ],
)
def test_racers_far_apart_are_parted_as_long_as_each_has_a_rival(ratings, heats):
    found = heats_of({str(number): rating for number, rating in enumerate(ratings)})
    assert [list(map(int, heat)) for heat in found] == heats


def arrive(api, name, rating):
    caller = api.sign_up(name)
    rate(Player.objects.get(name=name), rating)
    return caller, caller.post("/rooms", {"game": "tower", "quick": True}).json()


def test_a_quick_match_starts_as_soon_as_ever_and_ranks_each_among_their_like(api, clock):
    ratings = {"Ada": 1200, "Bob": 2000, "Cy": 1250, "Dee": 1900}
    callers, answers = zip(*(arrive(api, *each) for each in ratings.items()), strict=True)
    assert [room["phase"] for room in answers] == ["lobby", *["countdown"] * 3]
    assert rooms.column(answers[1], "name") == [("Ada",), ("Bob",)]
    [code] = {room["code"] for room in answers}
    assert Race.objects.count() == 1

    clock.shift(rooms.PAST_THE_COUNTDOWN)
    runs = [
        play({"id": rooms.room_of(caller, code)["run"]}, solve=solve)
        for caller, solve in zip(callers, (2, 9, 1, 8), strict=True)
    ]
    ada, bob, everyone = (rooms.room_of(caller, code) for caller in (*callers[:2], api))
    assert rooms.column(ada, "rank", "name") == [(1, "Ada"), (2, "Cy")]
    assert rooms.column(bob, "rank", "name") == [(1, "Bob"), (2, "Dee")]
    assert rooms.column(everyone, "name") == [("Bob",), ("Dee",), ("Ada",), ("Cy",)]
    client = visiting_as(runs[0].player)
    assert "You came 1st of 2" in words(client.get(f"/runs/{runs[0].id}/result"))
    podium = client.get(f"/races/{code}")
    assert [racer.name for _, racer in podium.context["standings"]] == ["Ada", "Cy"]
    assert "nearest to your rating" in words(podium)


def test_friends_in_a_private_room_are_never_parted(api):
    code, players = rooms.open_room(api, ["Ada", "Bob", "Cy", "Dee"])
    for player, rating in zip(Player.objects.all(), (1200, 1200, 2000, 2000), strict=True):
        rate(player, rating)
    rooms.start_race(code, players)
    assert len(rooms.room_of(players[0], code)["standings"]) == 4


def test_the_pace_setter_plays_at_the_players_level(db, clock):
    def usual_score(player):
        for _ in range(5):
            race_any_ghost(player, "tower")
        return fmean(run.ghost.pace[-1]["score"] for run in player.runs.filter(mode=Mode.GHOST))

    newcomer, expert = usual_score(account("Ada")), usual_score(rate(account("Bob"), 1900))
    assert 10 < newcomer < 45
    assert expert > 2 * newcomer
