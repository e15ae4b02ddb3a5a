import shutil

import pytest
from playwright.sync_api import sync_playwright

from games.races.sockets.feeds import feeds
from tests.support.server import eventually

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop on the tests' thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, site):
    """Opens a page in a browser profile of its own. Script and CSP errors fail the test."""
    contexts, faults = [], []
    site.callback(eventually, lambda: not feeds.by_room)  # Before the database is emptied.

    def note_policy_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(device=PHONE, **options):
        context = browser.new_context(
            **{"base_url": site.url, "service_workers": "block", **device, **options}
        )
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note_policy_breach)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    """A phone."""
    return new_page()
