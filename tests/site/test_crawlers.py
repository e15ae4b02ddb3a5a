import re
from datetime import timedelta
from xml.etree import ElementTree

from django.urls import get_resolver

from games.dailies.actions.days import today
from tests.secrecy.routes import routes
from tests.support.play import account, play_daily


def is_allowed(robots, path, agent="*"):
    """As RFC 9309 has it: the longest rule that matches decides."""
    [group] = [each for each in robots.split("\n\n") if f"User-agent: {agent}\n" in each]
    matching = [
        (len(rule), verb == "Allow")
        for verb, rule in re.findall(r"(Allow|Disallow): (.+)", group)
        if f"{path}$".startswith(rule)
    ]
    return max(matching, default=(0, True))[1]


def listed(client):
    return [each[0].text for each in ElementTree.fromstring(client.get("/sitemap.xml").content)]


def test_the_sitemap_has_public_pages_that_crawlers_may_read_and_no_player(db, client, clock):
    play_daily(account("Cyrano"), solve=1)
    clock.shift(timedelta(days=2))
    today("tower")
    robots = client.get("/robots.txt").text
    paths = [address.removeprefix("http://testserver") for address in listed(client)]
    assert [path for path in paths if "2026" in path] == ["/archive/tower/2026-12-25"]
    for path in paths:
        page = client.get(path)
        assert (page.status_code, is_allowed(robots, path)) == (200, True), path
        assert "Cyrano" not in page.text, path


def test_the_sitemap_is_bounded_and_uses_the_public_address(
    db, client, clock, settings, monkeypatch
):
    monkeypatch.setattr("frontend.site.views.crawlers.MOST_DAYS_A_GAME", 2)
    for _ in range(5):
        today("tower")
        clock.shift(timedelta(days=1))
    settings.FEWEST_PUBLIC_URL = "https://x.example"
    days = [address for address in listed(client) if "2026" in address]
    assert days == [f"https://x.example/archive/tower/2026-12-{day}" for day in (29, 28)]
    assert "Sitemap: https://x.example/sitemap.xml" in client.get("/robots.txt").text


def test_every_other_route_is_closed_to_crawlers(client):
    robots = client.get("/robots.txt").text
    paths = {
        "/" + template % dict.fromkeys(parameters, "die")
        for template, parameters, _ in routes(get_resolver().url_patterns)
    }
    assert {path for path in paths if is_allowed(robots, path)} == {
        *("/", "/how-to-play", "/docs/api", "/about", "/privacy", "/terms", "/sitemap.xml"),
        *("/archive/die", "/archive/die/die", "/logo/die.png", "/preview.png"),
        *("/feeds/winners.atom", "/feeds/die/winners.atom"),
    }
    assert not is_allowed(robots, "/archive/die?month=1900-01")
    assert is_allowed(robots, "/runs/1/picture.png", "Twitterbot")
