import threading

from tests.support import browser_fixtures


def test_a_browser_that_never_closes_its_pages_is_replaced(browser, running_chromium, monkeypatch):
    class FreezingTimer(threading.Timer):
        def __init__(self, _seconds, kill):
            super().__init__(0.5, kill)
            kill.__self__.suspend()

    browser.new_context().new_page()
    with monkeypatch.context() as patch:
        patch.setattr(threading, "Timer", FreezingTimer)
        browser_fixtures.close_profiles(browser)
    assert not browser.is_connected()
    assert running_chromium().new_page().evaluate("1 + 1") == 2
