"""Chromium's own subscribing would reach its maker's service, so a script stands in for that."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from playwright.sync_api import expect

from frontend.web.views import offline
from games.models import Reminder
from tests.reminders.support import send_due
from tests.support.browser import (
    button,
    overflow,
    press,
    sign_in,
    small_targets,
    violations_in_either_theme,
)
from tests.support.play import account, play_daily
from tests.support.server import eventually

# Pages and the worker share its state through a cache. Each subscribing takes the next device.
PUSH_MANAGER = """{
  const devices = %s;
  const read = async () => (await caches.match("/push"))?.json() ?? { used: 0 };
  const write = async (state) => (await caches.open("push")).put("/push", Response.json(state));
  PushManager.prototype.getSubscription = async () => {
    const { used, key } = await read();
    return !key ? null : {
      endpoint: devices[used - 1].endpoint,
      options: { applicationServerKey: new Uint8Array(key).buffer },
      toJSON: () => devices[used - 1],
      unsubscribe: () => write({ used }),
    };
  };
  PushManager.prototype.subscribe = async function ({ applicationServerKey: given }) {
    if (self.isUnreachable) throw new DOMException("No service", "AbortError");
    const key = given.at(0) === 4 ? given : Uint8Array.fromBase64(given, { alphabet: "base64url" });
    const state = await read();
    if (!state.key) await write({ used: state.used + 1, key: [...key] });
    return this.getSubscription();
  };
}"""
COUNT_QUESTIONS = """{
  const ask = Notification.requestPermission;
  Notification.requestPermission = () => (sessionStorage.asked += "?", ask.call(Notification));
  sessionStorage.asked ??= "";
}"""
# A script's event is not trusted to wait for anything, so this waits in its place.
DISPATCH = """async ([type, action]) => {
  const [notification] = await registration.getNotifications();
  let work;
  const waitUntil = (promise) => { work = promise; };
  dispatchEvent(Object.assign(new Event(type), { action, notification, waitUntil }));
  await work;
}"""


@pytest.fixture
def devices(service):
    return [service.new_device() for _ in range(4)]


@pytest.fixture
def new_phone(new_page, devices, monkeypatch, tmp_path):
    stand_in = PUSH_MANAGER % f"[{','.join(device.subscription() for device in devices)}]"
    worker = tmp_path / "worker.js"
    worker.write_text(stand_in + offline._WORKER.read_text(encoding="utf-8"), encoding="utf-8")
    monkeypatch.setattr(offline, "_WORKER", worker)

    def open_page(script=COUNT_QUESTIONS, **options):
        page = new_page(service_workers="allow", **options)
        page.context.add_init_script(stand_in + script)
        return page

    return open_page


def send_from_another_thread():
    """Playwright keeps an event loop on this one."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(send_due).result()
        pool.submit(lambda: connection.close()).result()


def deliver(page, origin, message):
    """Hand the worker a message, and give the notification that it shows."""
    session, found = page.context.new_cdp_session(page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated", lambda told: found.extend(told["registrations"])
    )
    session.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("0") or found)
    target = {"origin": origin, "registrationId": found[0]["registrationId"]}
    session.send("ServiceWorker.deliverPushMessage", {**target, "data": json.dumps(message)})
    # Asking for the list while one is being shown can make Chromium forget it.
    [worker] = page.context.service_workers
    eventually(lambda: worker.evaluate("self.hasShown"))
    [shown] = worker.evaluate("""async () => (await registration.getNotifications())
      .map(({ title, body, actions }) => [title, body, actions.map((each) => each.title)])""")
    return shown


def faults(page):
    return violations_in_either_theme(page), small_targets(page), overflow(page)[0]


def test_from_the_offer_to_a_notification_and_its_stop_button(
    new_phone, site, service, devices, clock
):
    page = new_phone(permissions=["notifications"], timezone_id="Asia/Kolkata")
    sign_in(page, ada := account("Ada"))
    page.goto(f"/runs/{play_daily(ada, solve=1).pk}/result")
    press(page.get_by_role("link", name="Remind me tomorrow"))
    expect(page.get_by_text("New puzzles arrive at 05:30 your time.")).to_be_visible()
    assert page.evaluate("sessionStorage.asked") == ""
    assert faults(page) == ([], [], 0)

    page.evaluate("self.isUnreachable = true")
    press(button(page, "Turn on"))
    expect(page.get_by_role("alert")).to_contain_text("could not reach its notification service")
    page.evaluate("self.isUnreachable = false")
    button(page, "Turn on").evaluate("(button) => { button.click(); button.click(); }")
    expect(page.get_by_role("status")).to_contain_text("Next due on Saturday at 18:00")
    assert page.evaluate("sessionStorage.asked") == "??"
    page.get_by_label("Remind me at").select_option("08:00")
    press(button(page, "Change the hour"))
    expect(page.get_by_role("status")).to_contain_text("Next due on Saturday at 08:00")
    assert faults(page) == ([], [], 0)
    assert Reminder.objects.get().endpoint == devices[0].endpoint

    # The browser drops its subscription. The page notices, and the worker makes another.
    [worker] = page.context.service_workers
    worker.evaluate("async () => (await registration.pushManager.getSubscription()).unsubscribe()")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("no longer getting your reminder")
    worker.evaluate(DISPATCH, ["pushsubscriptionchange", ""])
    assert Reminder.objects.get().endpoint == devices[1].endpoint

    # The reminder was set somewhere else, and a visit to any page corrects its zone.
    Reminder.objects.update(time_zone="Europe/Paris")
    page.evaluate("localStorage['fewest:time-zone'] = '\"Europe/Paris\"'")
    page.goto("/how-to-play")
    eventually(lambda: Reminder.objects.get().time_zone in ("Asia/Kolkata", "Asia/Calcutta"))

    clock.shift(timedelta(hours=14, minutes=31))
    send_from_another_thread()
    [post] = service.posts_to(devices[1])
    worker.evaluate("""() => {
      const show = registration.showNotification.bind(registration);
      registration.showNotification = (...given) => show(...given).then(() => self.hasShown = true);
    }""")
    page.context.clear_cookies()
    assert deliver(page, site.url, devices[1].decrypt(post)) == [
        "Today’s puzzles are waiting",
        "You can play them until 05:30 tomorrow.",
        ["Stop reminders"],
    ]
    worker.evaluate(DISPATCH, ["notificationclick", "stop"])
    assert not Reminder.objects.exists()
    assert worker.evaluate("registration.pushManager.getSubscription()") is None

    # Only a real tap may open or focus a window, so those two calls are noted instead.
    worker.evaluate("""() => {
      self.calls = [];
      registration.getNotifications = async () => [{ close() {} }];
      clients.openWindow = async (url) => calls.push(`open ${url}`);
      WindowClient.prototype.focus = async () => calls.push("focus");
    }""")
    worker.evaluate(DISPATCH, ["notificationclick", ""])
    page.goto("/")
    with page.expect_navigation():
        worker.evaluate(DISPATCH, ["notificationclick", ""])
    assert worker.evaluate("calls") == ["open /", "focus"]


OBSTACLES = {
    "use HTTPS": "Object.defineProperty(window, 'isSecureContext', { value: false })",
    "Add to Home Screen": "delete window.PushManager; navigator.standalone = false",
    "cannot get notifications": "delete window.PushManager",
    "are blocked": "Object.defineProperty(Notification, 'permission', { value: 'denied' })",
    "need JavaScript": None,
}


def test_where_push_cannot_work_the_page_says_why_and_gives_the_calendar_file(new_phone):
    for reason, script in OBSTACLES.items():
        page = new_phone(script or "", java_script_enabled=bool(script))
        page.goto("/reminder")
        notice = page.locator(".notice:visible")
        expect(notice).to_have_count(1)
        assert reason in notice.inner_text()
        expect(button(page, "Turn on")).to_be_hidden()
    page.get_by_label("Remind me at").select_option("07:00")
    with page.expect_download() as download:
        button(page, "Add to my calendar").click()
    assert b"T070000\r\n" in Path(download.value.path()).read_bytes()
