"""CPU a request for the pages of a visit and the leaderboards' API, beside the first release.

That release makes two sites with `fewest demo`: 300 players over 365 days, and 100,000 over one.
This checkout serves a migrated copy of each. Both have the default settings. Requests come one at
a time, from 200 players in turn, and the releases take turns. A page costs the web process's CPU.
An API call also costs PostgreSQL's and Redis's. The league has 60 members. Each player has
opened one page before, as a session's first page of a day also renews it.

For a first review, a player ends today's daily and then opens it, on the older site.
"""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any, NamedTuple

from benchmarks.bots import Finisher
from benchmarks.rig import Figure, Rig, load, wait_until_idle
from benchmarks.sites import FIRST_RELEASE, GrownSite, first_release
from benchmarks.wire import Http
from games.engine.rules import GAMES
from stack.site import CHECKOUT

ROUNDS = 3
VISITORS, FINISHERS = 200, 10
BOARD = "/leaderboards/tower/today"


class Work(NamedTuple):
    what: str
    path: str
    target: int
    requests: int = 100
    """In each round."""
    caller: str = ""
    """Who is signed in, if anybody: one of the site's `visitors` or of its league's `members`."""


WORK = (
    Work("API, top 50", f"/api/v1{BOARD}", 4, requests=1000),
    Work("API, 50 around a player", f"/api/v1{BOARD}?around={{name}}", 5),
    Work("API, one's own rank", f"/api/v1{BOARD}/me", 3, requests=200, caller="visitors"),
    Work("home, for a visitor", "/", 5, requests=200),
    Work("a board, for a visitor", BOARD, 5),
    Work("home, signed in", "/", 3, requests=60, caller="visitors"),
    Work("a board, signed in", BOARD, 3, requests=60, caller="visitors"),
    Work("a profile", "/players/{name}", 3, requests=60, caller="visitors"),
    Work("a league's board", f"/leagues/{{league}}{BOARD}", 3, requests=60, caller="members"),
    Work("a league's members", "/leagues/{league}", 3, requests=60, caller="members"),
)


async def seconds_for(site: GrownSite, work: Work, first: int, requests: int) -> float:
    is_api = work.path.startswith("/api/")
    people = islice(cycle(site.people[work.caller or "visitors"]), first, first + requests)
    async with Http(site.web.port) as http:
        before = site.cpu_seconds(with_storage=is_api)
        for person in people:
            path = work.path.format(name=person["name"], league=site.people["league"])
            if is_api:
                http.token = person["token"] if work.caller else ""
                await http.call("GET", path)
            else:
                await http.page(path, person["session"] if work.caller else "")
        return site.cpu_seconds(with_storage=is_api) - before


async def seconds_for_review(site: GrownSite, person: dict[str, Any], game: str) -> float:
    finisher = Finisher(person, game)
    await finisher.connect(site.web.port)
    await finisher.finish()
    async with Http(site.web.port) as http:
        before = site.cpu_seconds(with_storage=False)
        await http.page(f"/runs/{finisher.run['id']}/review", person["session"])
        return site.cpu_seconds(with_storage=False) - before


def compared(
    what: str, target: int, seconds: dict[GrownSite, float], requests: int
) -> Iterator[Figure]:
    # The system counts CPU in hundredths of a second.
    *old, new = (1000 * max(each, 0.01) / requests for each in seconds.values())
    yield Figure(what, new, "ms")
    for cost in old:
        yield Figure(f"  in {FIRST_RELEASE}", cost, "ms")
        yield Figure("  cheaper", cost / new, "×", at_least=target)


def pages(rig: Rig, sites: list[GrownSite]) -> Iterator[Figure]:
    for site in sites:
        for everyone in ("visitors", "members"):
            first_page = Work("", "/how-to-play", 0, caller=everyone)
            load(seconds_for(site, first_page, 0, len(site.people[everyone])))
    for work in WORK:
        requests, seconds = rig.scaled(work.requests), dict.fromkeys(sites, 0.0)
        for site in sites:
            load(seconds_for(site, work, 0, rig.scaled(10)))
            wait_until_idle(site.web, rig.scale)  # A large leaderboard's index is built meanwhile.
        for number in range(ROUNDS):
            for site in sites:
                seconds[site] += load(seconds_for(site, work, 10 + number * requests, requests))
        yield from compared(work.what, work.target, seconds, ROUNDS * requests)


def reviews(sites: list[GrownSite]) -> Iterator[Figure]:
    first, *others = sites[0].people["finishers"]
    for game in GAMES:
        seconds = dict.fromkeys(sites, 0.0)
        for site in sites:
            load(seconds_for_review(site, first, game))
        for person in others:
            for site in sites:
                seconds[site] += load(seconds_for_review(site, person, game))
        yield from compared(f"a first review of {game}", 10, seconds, len(others))


def measure(rig: Rig) -> Iterator[Figure]:
    release = first_release(rig)
    yield Figure(f"checkouts without {FIRST_RELEASE} in their history", not release, at_most=0)
    visitors, finishers = rig.scaled(VISITORS), rig.scaled(FINISHERS)
    sizes = [(300, 365), (100_000, 1)] if rig.scale > 0.01 else [(300, 365)]
    for players, days in sizes:
        players, days = max(rig.scaled(players), visitors + finishers), min(days, rig.scaled(days))
        yield Figure(f"players, over {days} day{'s' * (days > 1)}", players)
        made = GrownSite(rig, release or CHECKOUT).grow(players, days, visitors, finishers)
        sites = [made, GrownSite(rig, copy_of=made)] if release else [made]
        sites[-1].catch_up()
        yield from pages(rig, [site.serve() for site in sites])
        if days > 1:
            yield from reviews(sites)
        for site in sites:
            site.stop()
