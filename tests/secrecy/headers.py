"""The only routes that a shared cache may keep, and that another site may read or frame."""

from django.test import Client
from django.urls import resolve

EMBED = "embed/<str:game>/<str:board>"
FEEDS = {"feeds/winners.atom", "feeds/<str:game>/winners.atom"}
ALLOWED = {
    "cached": {
        *("api/v1/leaderboards/<str:game>/<str:board>", EMBED, *FEEDS),
        *("manifest.json", "robots.txt", "sitemap.xml"),
    },
    "framed": {EMBED, "embed/leagues/<str:embed_key>/<str:game>/<str:board>"},
    "read": {
        "^api/",
        *FEEDS,
        *(
            f"api/v1/{route}"
            for route in (
                "schema",
                "games/<str:game>/days/<str:date>",
                "games/<str:game>/days/<str:date>/runs",
                "leaderboards/<str:game>/<str:board>",
                "players/<str:name>",
                "players/<str:name>/runs",
                "players/<str:name>/ratings/<str:game>",
                "runs/<str:run_id>",
                "runs/<str:run_id>/review",
                "rooms/<str:code>",
                "events",
                "events/<str:event_id>",
                "events/<str:event_id>/leaderboard",
                "events/<str:event_id>/runs",
                "series/<str:series_id>",
                "series/<str:series_id>/leaderboard",
            )
        ),
    },
}


class WatchfulClient(Client):
    """Notes which routes open themselves to others, in every answer and every redirect."""

    def __init__(self):
        super().__init__(headers={"Origin": "https://club.example"})
        self.opened = {way: set() for way in ALLOWED}

    def request(self, **request):
        response = super().request(**request)
        asked = response.wsgi_request
        where = (asked.method, asked.path)
        assert "Access-Control-Allow-Credentials" not in response, where
        for way in _ways_opened(response):
            assert asked.method == "GET" or way == "framed", (way, where)
            self.opened[way].add(resolve(asked.path).route)
            if way != "read":
                assert not response.cookies, where
                assert "cookie" not in response.get("Vary", "").lower(), where
                strangers = Client().generic(asked.method, asked.get_full_path())
                assert response.getvalue() == strangers.getvalue(), where
        return response


def _ways_opened(response):
    directives = set(response.get("Cache-Control", "").split(", "))
    if "public" in directives or not directives & {"private", "no-store"}:
        yield "cached"
    if "Access-Control-Allow-Origin" in response:
        yield "read"
    is_page = (
        response.get("Content-Type", "").startswith("text/html") and response.status_code != 302
    )
    if is_page and "frame-ancestors 'none'" not in response.get("Content-Security-Policy", ""):
        yield "framed"
