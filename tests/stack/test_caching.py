"""Behind an nginx that keeps every answer which does not forbid it, as some CDNs do."""

import pytest

from stack.site import Web
from tests.stack.proxies import ORIGIN, Nginx
from tests.support.api import PASSWORD

CACHE = """
    proxy_cache_path cache keys_zone=everything:1m;
    proxy_cache everything;
    proxy_cache_valid any 10m;
    add_header X-Cache $upstream_cache_status always;
"""


@pytest.mark.migrated
def test_a_shared_cache_keeps_public_answers_and_nobodys_own(on_sqlite):
    with (
        Web({**on_sqlite, "FEWEST_PUBLIC_URL": ORIGIN}) as web,
        Nginx(web, more=CACHE) as nginx,
        nginx.visitor() as first,
        nginx.visitor() as second,
    ):
        for guest in (first, second):
            made = guest.post("/api/v1/guests").json()
            guest.headers["Authorization"] = f"Bearer {made['token']}"
            assert guest.get("/api/v1/me").json()["name"] == made["player"]["name"]

        run = first.post("/api/v1/runs", json={"game": "tower", "mode": "daily"}).json()
        turns = [each.get(f"/api/v1/runs/{run['id']}") for each in (second, first, second)]
        assert [answer.status_code for answer in turns] == [404, 200, 404]

        body = {"name": "Hermit", "password": PASSWORD, "private": True}
        token = first.post("/api/v1/players", json=body).json()["token"]
        first.headers["Authorization"] = f"Bearer {token}"
        turns = [each.get("/api/v1/players/Hermit") for each in (first, second)]
        assert [answer.status_code for answer in turns] == [200, 404]

        def second_look(address):
            return [each.get(address) for each in (first, second)][1].headers["X-Cache"]

        private = ("/how-to-play", "/leaderboards", "/admin/", "/nowhere", "/api/v1/nowhere")
        assert {second_look(address) for address in private} == {"MISS"}
        del first.headers["Origin"], second.headers["Origin"]
        assert second_look("/feeds/winners.atom") == "HIT"
        asked = [("de", first), ("ja", second), ("de", second), ("ja", first)]
        boards = [
            each.get("/embed/tower/today", headers={"Accept-Language": language})
            for language, each in asked
        ]
        assert [
            (board.headers["X-Cache"], board.headers["Content-Language"]) for board in boards
        ] == [
            ("MISS", "de"),
            ("MISS", "ja"),
            ("HIT", "de"),
            ("HIT", "ja"),
        ]
        from_a_club = second.get("/feeds/winners.atom", headers={"Origin": "https://club.example"})
        assert from_a_club.headers["Access-Control-Allow-Origin"] == "*"
