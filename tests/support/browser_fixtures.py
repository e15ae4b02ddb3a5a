import re
import shutil
import threading

import psutil
import pytest
from playwright.sync_api import Error, sync_playwright

from games.races.sockets.feeds import feeds
from tests.support.server import eventually

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

_SECONDS_TO_CLOSE = 30
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# For each new profile, Chromium would load its address bar's menus and start a spare process.
_UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
_switches = []


def _launch(playwright, path):
    if not _switches:
        # Only the last such switch counts, so Playwright's own list is read first, and kept.
        with playwright.chromium.launch(executable_path=path, args=_QUIET) as plain:
            command = plain.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
        disabled = re.search(r"--disable-features=\S+", command)[0]
        _switches.extend([*_QUIET, f"{disabled},{_UNUSED_FEATURES}"])
    return playwright.chromium.launch(executable_path=path, args=_switches)


@pytest.fixture(scope="module")
def running_chromium():
    """Gives the module's browser, or a new one if that had to be killed."""
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop on the tests' thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        launched = []

        def running():
            if not (launched and launched[-1].is_connected()):
                launched.append(_launch(playwright, path))
            return launched[-1]

        yield running
        for browser in launched:
            browser.close()


@pytest.fixture
def browser(running_chromium):
    return running_chromium()


def close_profiles(browser):
    """Chromium now and then never answers this, and Playwright would wait for ever."""
    if not browser.contexts:
        return
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    [pid] = [each["id"] for each in processes if each["type"] == "browser"]
    watchdog = threading.Timer(_SECONDS_TO_CLOSE, psutil.Process(pid).kill)
    watchdog.start()
    try:
        for context in browser.contexts:
            context.close()
    except Error:
        if browser.is_connected():
            raise
    finally:
        watchdog.cancel()


@pytest.fixture
def new_page(browser, site):
    """Opens a page in a browser profile of its own. Script and CSP errors fail the test."""
    faults = []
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
        return context.new_page()

    yield open_page
    close_profiles(browser)
    assert faults == []


@pytest.fixture
def page(new_page):
    """A phone."""
    return new_page()
