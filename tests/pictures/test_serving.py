"""Who gets a picture, when it is drawn, and how long it is kept."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Semaphore, get_ident

import httpx
import pytest
from django.test import Client
from playwright.sync_api import expect

from frontend.pictures import serving
from games.accounts.actions.deleting import delete_player
from games.accounts.actions.players import merge_guest
from games.dailies.set_builder import set_builder
from games.infra.models import Job
from games.infra.tasks import tidy_up
from games.infra.threads import leave_pool
from games.moderation.actions.decisions import ban, remove_run
from games.pictures import actions
from games.pictures.limits import NEW_PICTURES
from games.pictures.models import Picture
from games.runs.actions.starting import start_daily, start_practice
from games.runs.models import Run, Verdict
from tests.pictures.support import address, draw_every_card, draw_ordered
from tests.support.browser import button, press, sign_in
from tests.support.pages import guest_visit, visiting_as
from tests.support.play import account, play, play_daily
from tests.support.server import eventually
from tests.support.staff import moderator

PNG = b"\x89PNG"


@pytest.fixture
def run(api, monkeypatch):
    """A ranked run on a secret set. No job runs by itself here, so no request waits for one."""
    monkeypatch.setattr(serving, "LONGEST_WAIT_SECONDS", 0)
    return play_daily(account("Alice"), solve=2, skip=1)


def preview(page):
    return dict(re.findall(r'property="og:([\w:]+)" content="([^"]*)"', page.text))


def drawings_ordered():
    return Job.objects.filter(name="draw_picture").count()


def more_runs(player, count):
    return [play(start_practice(player, "tower"), solve=1 + more) for more in range(count)]


def is_the_sites_picture(response):
    is_uncached = response["Cache-Control"] == "no-store"
    return response.status_code == 302 and response.url.endswith("/preview.png") and is_uncached


def test_the_page_names_the_picture_and_neither_it_nor_the_ending_draws_one(run, client):
    for visitor in (client, visiting_as(run.player)):
        tags = preview(visitor.get(f"/runs/{run.id}/result"))
        assert tags["title"] == "Alice played Fewest Tower, 25 Dec 2026"
        assert tags["image"] == f"http://testserver{address(run)}"
        assert (tags["image:width"], tags["image:height"]) == ("1200", "630")
        assert tags["image:alt"] == "Score 4 in 2.0 s"
    assert (Picture.objects.count(), drawings_ordered()) == (0, 0)


def test_a_page_with_nothing_to_share_keeps_the_sites_picture(run):
    guest, client = guest_visit()
    secret, abandoned = play_daily(guest, solve=1), play(start_practice(guest, "die"), solve=1)
    for each in (secret, abandoned):
        assert preview(client.get(f"/runs/{each.id}/result"))["image"].endswith("/preview.png")
    unfinished, _ = start_daily(guest, "die")
    assert [client.get(address(each)).status_code for each in (abandoned, unfinished)] == [404] * 2
    assert client.get("/runs/%00/picture.png").status_code == 404


def test_it_is_drawn_once_and_until_then_the_sites_picture_stands_in(run, client):
    assert all(is_the_sites_picture(client.get(address(run))) for _ in range(3))
    assert drawings_ordered() == 1
    draw_ordered()
    first = client.get(address(run))
    assert (first["Content-Type"], first.content[:4]) == ("image/png", PNG)
    assert first["Cache-Control"] == "private, no-cache"
    assert not first.cookies

    play_daily(account("Better"), solve=5)
    head = client.head(address(run))
    assert (head["ETag"], int(head["Content-Length"])) == (first["ETag"], len(first.content))
    again = client.get(address(run), headers={"If-None-Match": first["ETag"]})
    assert (again.status_code, again["ETag"]) == (304, first["ETag"])
    assert (drawings_ordered(), Picture.objects.get().svg) == (0, "")
    assert client.post(address(run)).status_code == 405


WITHDRAWALS = {
    "held": lambda run: Run.objects.filter(pk=run.pk).update(verdict=Verdict.HELD),
    "removed": lambda run: remove_run(moderator(), run, "A solver"),
    "banned": lambda run: ban(moderator(), run.player, "A solver"),
    "deleted": lambda run: delete_player(run.player),
}


@pytest.mark.parametrize("how", WITHDRAWALS)
def test_it_comes_and_goes_with_its_page_even_for_a_cache_that_has_it(run, client, clock, how):
    draw_every_card()
    cached = {"If-None-Match": client.get(address(run))["ETag"]}
    WITHDRAWALS[how](run)

    def answers():
        asked = [(f"/runs/{run.id}/result", {}), (address(run), {}), (address(run), cached)]
        return [client.get(path, headers=headers).status_code for path, headers in asked]

    assert answers() == [404] * 3
    clock.shift(timedelta(days=1))
    assert answers() == ([404] * 3 if how == "deleted" else [200, 200, 304])


def test_a_deleted_players_pictures_go_at_once_even_if_their_runs_take_longer(run, monkeypatch):
    monkeypatch.setattr("games.runs.receivers.RUNS_ERASED_AT_ONCE", 1)
    twin = play_daily(account("Twin"), solve=2, skip=1)
    draw_every_card()
    Client().get(address(more_runs(run.player, 1)[0]))
    delete_player(run.player)
    assert Run.objects.filter(player=run.player).exists()
    draw_ordered()
    assert [picture.player for picture in Picture.objects.all()] == [twin.player]
    assert drawings_ordered() == 0


def test_a_guests_link_still_has_a_picture_after_they_sign_in(run, client):
    guest, _ = guest_visit()
    [practice] = more_runs(guest, 1)
    draw_every_card()
    before = client.get(address(practice)).content
    merge_guest(guest, run.player)
    assert client.get(address(practice)).content == before


def test_one_address_has_only_so_many_drawn(run, client, monkeypatch):
    monkeypatch.setattr(serving, "NEW_PICTURES", NEW_PICTURES._replace(most=2))
    runs = more_runs(run.player, 3)
    for each in [runs[0], *runs]:
        assert is_the_sites_picture(client.get(address(each)))
    assert drawings_ordered() == 2
    draw_ordered()
    assert [client.get(address(each)).status_code for each in runs] == [200, 200, 302]
    client.get(address(runs[2]), REMOTE_ADDR="192.0.2.7")
    assert drawings_ordered() == 1


def test_the_queue_and_the_table_are_bounded(run, client, monkeypatch):
    monkeypatch.setattr(actions, "MOST_UNDRAWN", 2)
    monkeypatch.setattr(actions, "MOST_KEPT", 2)
    runs = more_runs(run.player, 3)
    assert all(is_the_sites_picture(client.get(address(each))) for each in runs)
    assert drawings_ordered() == 2
    draw_ordered()
    client.get(address(runs[2]))
    draw_ordered()
    assert Picture.objects.count() == 2
    assert [client.get(address(each)).status_code for each in runs] == [302, 200, 200]


def test_with_too_many_waiting_the_next_is_answered_at_once(run, client, monkeypatch):
    monkeypatch.setattr(serving, "_waiting", Semaphore(0))
    monkeypatch.setattr(serving, "LONGEST_WAIT_SECONDS", 3600)
    assert is_the_sites_picture(client.get(address(run)))


def test_old_pictures_and_failed_ones_are_tidied_and_can_be_drawn_again(run, client, clock):
    draw_every_card()
    before = client.get(address(run)).content
    actions.order_picture(run.player, "<not svg")
    draw_ordered()
    clock.shift(timedelta(hours=1))
    draw_ordered()
    tidy_up()
    assert (Picture.objects.count(), drawings_ordered()) == (1, 0)
    clock.shift(actions.KEPT_FOR)
    tidy_up()
    assert not Picture.objects.exists()
    client.get(address(run))
    draw_ordered()
    assert client.get(address(run)).content == before


def test_crawlers_that_ask_once_get_it_from_the_helper_process_and_hold_no_page_up(
    site, monkeypatch, request
):
    monkeypatch.setattr(serving, "LONGEST_WAIT_SECONDS", 60)
    monkeypatch.delattr("resvg_py.svg_to_bytes")  # So it cannot be drawn in this process.
    run = play_daily(account("Alice"), solve=2)
    set_builder.use_helper_process()
    request.addfinalizer(set_builder.close)
    crawlers = 10  # More than there are threads for pages.
    waiting = set()

    def leave_pool_and_say_so():
        leave_pool()
        waiting.add(get_ident())

    monkeypatch.setattr(serving, "leave_pool", leave_pool_and_say_so)
    with httpx.Client(base_url=site.url, timeout=90) as http, ThreadPoolExecutor(crawlers) as pool:
        picture = preview(http.get(f"/runs/{run.id}/result"))["image"]
        asked = [pool.submit(http.get, picture) for _ in range(crawlers)]
        eventually(lambda: len(waiting) == crawlers)
        assert http.get("/how-to-play").status_code == 200
        assert drawings_ordered() == 1
        draw_ordered()
        assert {each.result().content for each in asked} == {bytes(Picture.objects.get().png)}
        assert http.head(picture).headers["Content-Type"] == "image/png"


def test_share_orders_the_picture_and_works_without_the_network(new_page):
    run = play_daily(account("Alice"), solve=2)
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script("delete Navigator.prototype.share")
    sign_in(page, run.player)
    page.goto(f"/runs/{run.id}/result")
    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        press(button(page, "Share"))
    expect(button(page, "Copied")).to_be_visible()
    assert not Picture.objects.exists()

    page.context.set_offline(False)
    page.reload()
    with page.expect_response(f"**{address(run)}") as ordered:
        press(button(page, "Share"))
    assert (ordered.value.status, drawings_ordered()) == (202, 1)
