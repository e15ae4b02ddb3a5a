"""Every page, on a phone, in a language in which any English stands out."""

from collections import Counter
from urllib.parse import urlsplit

import pytest
from django.urls import Resolver404, resolve

from tests.languages import pseudo
from tests.languages.reading import language_faults, layout_faults, typed_by_users
from tests.support.browser import sign_in
from tests.web.test_every_form import busy_site
from tests.web.test_every_page import CHECKED_ELSEWHERE, CHECKED_HERE

PAGES = {resolve(path).url_name for path in CHECKED_HERE}.union(*CHECKED_ELSEWHERE.values())
_ADDRESSES = "(links) => links.map((link) => link.pathname + link.search)"


@pytest.fixture(scope="module")
def _catalogues(tmp_path_factory):
    pseudo.write_catalogues(folder := tmp_path_factory.mktemp("locale"))
    return folder


@pytest.fixture
def page(new_page, settings, _catalogues):
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, "Ƥśéúðó")]
    settings.LANGUAGES_BIDI = [pseudo.CODE]
    settings.FORMAT_MODULE_PATH = ["tests.languages.formats", settings.FORMAT_MODULE_PATH]
    settings.LOCALE_PATHS = [_catalogues]
    return new_page(locale=pseudo.CODE)


class Walk:
    """Reads pages, and follows links to a few pages of each kind."""

    def __init__(self, page):
        self.page, self.typed = page, typed_by_users()
        self.faults, self.shown, self.visits = {}, set(), Counter()

    def read(self):
        path = urlsplit(self.page.url).path
        self.shown.add(route_of(path))
        self.page.evaluate(
            "document.querySelectorAll('details').forEach((each) => each.open = true)"
        )
        for fault in (*language_faults(self.page, self.typed), *layout_faults(self.page)):
            self.faults.setdefault(fault, path)

    def follow(self, addresses, most=1):
        queue = list(addresses)
        self.visits.update(map(route_of, queue))
        for address in queue:
            self.page.goto(address)
            self.read()
            for link in self.page.locator("a[href^='/']").evaluate_all(_ADDRESSES):
                route = route_of(link)
                if route in PAGES and self.visits[route] < most and link not in queue:
                    self.visits[route] += 1
                    queue.append(link)

    def report(self):
        return [f"{path} {fault}" for fault, path in self.faults.items()]


def route_of(address):
    try:
        match = resolve(urlsplit(address).path)
    except Resolver404:
        return None
    return match.url_name or match.route


def test_every_page_is_marked_and_fits_a_phone(page, clock, settings):
    settings.EMAIL_URL, settings.FEWEST_HOLD_SUSPECT_RUNS = "smtp://localhost", True
    ada, unlinked = busy_site(clock)
    walk = Walk(page)
    walk.follow(["/", "/sign-in", "/nowhere", "/offline"], most=0)
    sign_in(page, ada)
    walk.follow([address for address in unlinked if not address.startswith("/admin/")])
    assert (walk.report(), PAGES - walk.shown) == ([], set())
