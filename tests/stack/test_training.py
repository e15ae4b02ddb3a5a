import pytest

from stack.site import Web
from tests.stack.support import PATIENCE_SECONDS, count
from tests.support.api import Api
from tests.support.server import eventually
from tests.support.sockets import RunClient

pytestmark = pytest.mark.migrated


def test_with_redis_and_no_worker_a_site_stocks_puzzles_rates_runs_and_keeps_misses(on_postgres):
    with Web(on_postgres) as web:
        eventually(lambda: count(on_postgres, "games_stockpuzzle"), PATIENCE_SECONDS)
        guest = Api(web.url).guest()
        for game, mode in (("tower", "training"), ("die", "practice")):
            with RunClient(guest, guest.start(game, mode)["id"]) as socket:
                socket.solve_next()
                socket.command("next")
                socket.command("resign")

        def rated():
            return [
                game for game, each in guest.get("/me").json()["games"].items() if each["rating"]
            ]

        assert "tower" in rated()
        eventually(lambda: rated() == ["tower", "die"], PATIENCE_SECONDS)
        eventually(lambda: count(on_postgres, "games_miss") == 2, PATIENCE_SECONDS)
