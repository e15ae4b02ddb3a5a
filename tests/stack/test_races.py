"""A race across two web processes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.api import Api
from tests.support.rooms import RoomClient, column, open_room, room_of, start_race
from tests.support.sockets import RunClient


def through(web, caller):
    return Api(web.url, caller.token)


def test_standings_are_the_same_for_everyone_after_a_process_is_killed(cluster):
    webs = doomed, survivor = cluster.webs
    code, (ada, bob, cy) = open_room(Api(doomed.url), ["Ada", "Bob", "Cy"])
    bob = through(survivor, bob)
    with ExitStack() as sockets:

        def take_part(player, run):
            room = sockets.enter_context(RoomClient(player, code))
            return room, sockets.enter_context(RunClient(player, run["id"]))

        runs = start_race(code, [ada, bob, cy])
        (ada_sees, ada_plays), (bob_sees, bob_plays), (_, cy_plays) = map(
            take_part, [ada, bob, cy], runs
        )
        bob_sees.until_phase("racing")
        for client in (ada_plays, ada_plays, bob_plays, cy_plays):
            client.solve_next()
        for room in (ada_sees, bob_sees):
            room.until(lambda room: column(room, "score") == [(4,), (2,), (2,)])
        ada_plays.command("next")
        line = ada_plays.best_line()
        ada_plays.moves(line[:1])

        doomed.kill()

        bob_plays.solve_next()
        ada_sees, ada_plays = take_part(through(survivor, ada), runs[0])
        assert ada_plays.run["moves"] == line[:1]
        ada_plays.moves(line[1:])
        doomed.start()
        cy_sees, cy_plays = take_part(cy, runs[2])
        for client in (ada_plays, bob_plays, cy_plays):
            client.command("resign")

        finals = [room.until_phase("finished") for room in (ada_sees, bob_sees, cy_sees)]
    finals += [room_of(Api(web.url), code) for web in webs]
    assert column(finals[0], "rank", "name", "score") == [
        (1, "Ada", 7),
        (2, "Bob", 4),
        (3, "Cy", 2),
    ]
    assert [room["standings"] for room in finals] == [finals[0]["standings"]] * 5
    assert Api(survivor.url).get(f"/runs/{runs[0]['id']}/review").status_code == 200


def test_sixty_joining_through_two_processes_fill_exactly_fifty_seats(cluster):
    webs = cluster.webs
    code, (host,) = open_room(Api(webs[0].url), ["Dee"])
    guests = [Api(webs[index % 2].url).guest() for index in range(60)]
    with ThreadPoolExecutor(60) as pool:
        responses = pool.map(lambda guest: guest.post(f"/rooms/{code}/players"), guests)

    assert sorted(response.status_code for response in responses) == [201] * 49 + [409] * 11
    assert len(host.post(f"/rooms/{code}/start").json()["standings"]) == 50
