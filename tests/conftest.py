import gc
import os
from copy import deepcopy
from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

import pytest
import time_machine
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from frontend.templatetags.kept import kept_parts
from frontend.web.visitor_pages import kept_pages
from games.dailies.set_builder import set_builder
from games.engine.rules import GAMES
from games.leaderboards.top_pages import top_pages
from games.site.kept import KEPT_SECONDS_WHILE_NOTIFIED, kept_settings
from games.site.models import SiteSettings
from solvers.training import generate_graded
from tests.support.api import Api
from tests.support.server import LiveServer, Site
from tests.toy_game import TOY

pytest_plugins = ["tests.support.browser_fixtures", "tests.support.staff_fixtures"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

NOON = datetime(2026, 12, 25, 12, tzinfo=UTC)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def pytest_collection_finish():
    # Modules and test items never become garbage, so the collector need not keep scanning them.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    # CI installs every program that a test needs, so there a skip hides a broken set-up.
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        reason = report.longrepr[2]
        if "not installed" in reason:
            report.outcome, report.longrepr = "failed", f"{reason} (FAIL_ON_SKIP is set)"
    return report


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()
    for kept in (top_pages, kept_pages):
        kept.clear()
    kept_parts.cache_clear()
    # As in a web process that has started on an empty database.
    kept_settings.kept_seconds = KEPT_SECONDS_WHILE_NOTIFIED
    kept_settings.keep(SiteSettings())


@pytest.fixture(autouse=True)
def fixed_seeds(monkeypatch):
    """Random sets fail tests by chance: a hard one gets a run held, an easy one equals a lesson."""
    source = Random(0)
    seeded = SimpleNamespace(token_hex=lambda size: source.randbytes(size).hex())
    monkeypatch.setattr("games.dailies.actions.sets.secrets", seeded)


@pytest.fixture(scope="session", autouse=True)
def _puzzles_built_once():
    """Every test draws the same seeds, so what a generator makes of each is remembered."""
    generators = {generate_graded}
    for rules in GAMES.values():
        generators |= {rules.solver.generate, rules.solver.generate_one}
    build, built = set_builder.run, {}

    def run(job, *arguments, **options):
        if options or set_builder._helper or job not in generators:
            return build(job, *arguments, **options)
        key = (job, *(tuple(each) if isinstance(each, list) else each for each in arguments))
        if key not in built:
            built[key] = build(job, *arguments)
        return deepcopy(built[key])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(set_builder, "run", run)
        yield


@pytest.fixture
def clock():
    """The server's clock, running from noon on 2026-12-25. It has `shift` and `move_to`."""
    with time_machine.travel(NOON) as traveller:
        yield traveller


@pytest.fixture
def api(db, clock):
    """An unknown caller of the API, without a server."""
    return Api()


@pytest.fixture(scope="session")
def _live_server(django_db_setup):
    with LiveServer() as server:
        yield server


@pytest.fixture
def site(_live_server, transactional_db, clock):
    """The real application on a real port, in this process, so that `clock` moves its time."""
    with Site(_live_server.url) as site:
        yield site


@pytest.fixture
def toy(monkeypatch):
    """Adds a third game to the site."""
    monkeypatch.setitem(GAMES, TOY.name, TOY)
    return TOY
