"""Someone who reads every page, response and frame learns nothing that is not for them."""

import json
from contextlib import suppress
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import transaction
from django.http import HttpResponse
from django.urls import get_resolver, path, resolve
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games import routing as socket_urls
from games.curation.models import StaffPreview
from games.dailies.models import SetAccess
from games.runs.models import Mode, Run
from tests.pictures.support import draw_every_card
from tests.secrecy.headers import ALLOWED, WatchfulClient
from tests.secrecy.routes import addresses
from tests.secrecy.scene import VIEWERS, Scene
from tests.secrecy.secrets import Secrets


def whole_text(response):
    body = b"".join(response.streaming_content) if response.streaming else response.content
    if body.startswith(b"PK"):  # A workbook.
        with ZipFile(BytesIO(body)) as workbook:
            body = b"".join(map(workbook.read, workbook.namelist()))
    return f"{dict(response.headers)}\n{body.decode(errors='replace')}"


def secrets_from(scene):
    return Secrets(scene.viewer, scene.classroom.words() if scene.is_outsider else ())


def looks_taken():
    return SetAccess.objects.count() + StaffPreview.objects.count()


def visit(client, method, address, secrets, may_look=False):
    """The response and what leaked by it. Whatever the request changed is undone.

    With `may_look`, a request may show a set if it records that it did.
    """
    cookies = client.cookies.copy()
    with transaction.atomic():
        looks = may_look and looks_taken()
        response = getattr(client, method)(address, follow=not address.startswith("/admin/"))
        leaks = secrets.found_in(whole_text(response), address)
        if may_look and looks_taken() > looks:
            leaks = set()
        if Run.objects.count() != len(secrets.run_ids):
            new_runs = Run.objects.filter(counting=False).exclude(pk__in=secrets.run_ids)
            leaks.update(f"{r} on a secret set" for r in new_runs if r.puzzle_set in secrets.sets)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load({name: cookie.value for name, cookie in cookies.items()})
    return response, leaks


def shuts_the_route(response):
    """Whether it refuses the method, or a visitor who is not staff, whatever the parameters."""
    return response.status_code == 405 or response.get("Location", "").startswith("/admin/login/")


def on_both_storages_if(kind, *kinds):
    return pytest.param(kind, marks=() if kind in kinds else pytest.mark.any_storage)


# Between them, these two viewers reach the pages that the others do.
@pytest.mark.parametrize(
    "kind", [on_both_storages_if(kind, "finished", "admin") for kind in VIEWERS]
)
def test_no_page_or_api_route_gives_a_secret_away(db, clock, kind):
    scene = Scene(clock, kind)
    clock.move_to(timezone.now(), tick=False)
    secrets, client = secrets_from(scene), WatchfulClient()
    cards, room = draw_every_card(), scene.classroom
    if scene.viewer:
        client.force_login(scene.viewer)

    leaks, answered, shut = {}, set(), set()
    for address in addresses(get_resolver().url_patterns, scene.values()):
        route = resolve(address).route
        for method in ("get", "post"):
            if (method, route) in shut:
                continue
            is_owners_choice = (kind, method) == ("finished", "post")
            response, found = visit(client, method, address, secrets, may_look=is_owners_choice)
            # An invitation says what it is to, and so does an embedded board.
            has_key = "/invites/" in address or "/embed/leagues/" in address
            leaks[method, address] = found - {room.league.name} if has_key else found
            assert response.status_code < 500, (method, address)
            if response.status_code == 200:
                answered.add(address)
            elif shuts_the_route(response) and not getattr(response, "redirect_chain", None):
                shut.add((method, route))

    assert {request: found for request, found in leaks.items() if found} == {}
    assert client.opened == ALLOWED
    assert f"/embed/leagues/{room.league.embed_key}/tower/today" in answered
    assert {"/", "/api/v1/games/die/days/today", f"/races/{scene.room.code}"} <= answered
    in_league = {room.closed_run, room.closed_ghost, room.hermits_practice}
    if scene.is_outsider:
        in_league = set()
    own = set(scene.viewer.runs.all()) if scene.viewer else set()
    assert {
        run for run in Run.objects.all() if f"/api/v1/runs/{run.id}" in answered
    } == own | in_league
    assert ("/players/Hermit" in answered) == bool(in_league)
    for address in (f"/events/{room.closed_event.pk}", f"/series/{room.series.pk}"):
        assert (f"/api/v1{address}" in answered) == bool(in_league)
    assert {f"/events/{room.site_event.pk}", f"/series/{room.site_series.pk}"} <= answered
    assert (f"/api/v1/leagues/{room.league.pk}/gradebook" in answered) == (kind == "finished")
    assert {f"/runs/{run.id}/review" for run in own} <= answered
    # A PNG cannot be searched, so what it was drawn from is.
    shown = {run for run in cards if f"/runs/{run.id}/picture.png" in answered}
    assert shown == {run for run in cards if f"/runs/{run.id}/result" in answered} != set()
    assert [secrets.found_in(cards[run]) for run in shown] == [set()] * len(shown)


def frames_from(url, token):
    """What a socket says on connecting and to a sync. Nothing, if it refuses the caller."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    frames = []
    with (
        suppress(InvalidStatus, ConnectionClosed, TimeoutError),
        connect(url, additional_headers=headers, open_timeout=30) as socket,
    ):
        while not frames or json.loads(frames[-1])["type"] == "ping":
            frames.append(socket.recv(30))
        socket.send(json.dumps({"type": "sync"}))
        for _ in range(5):
            frames.append(socket.recv(0.1))
    return frames


# To a socket, a guest is as much an outsider as an account.
@pytest.mark.parametrize("kind", [kind for kind in VIEWERS if kind != "outsider"])
def test_no_socket_gives_a_secret_away(site, clock, kind):
    scene = Scene(clock, kind)
    secrets = secrets_from(scene)
    heard = {
        address: "\n".join(frames_from(site.url.replace("http", "ws", 1) + address, scene.token))
        for address in addresses(socket_urls.urlpatterns, scene.values())
    }
    leaks = {address: secrets.found_in(frames) for address, frames in heard.items()}
    assert {address: found for address, found in leaks.items() if found} == {}
    assert "Rival" in heard["/ws/v1/leaderboards/tower/today"]
    for run in scene.runs_to_visit():
        assert bool(heard[f"/ws/v1/runs/{run.id}"]) == (run.player == scene.viewer)


def test_the_search_finds_each_kind_of_secret_once_the_close_lets_it_out(db, clock, client):
    scene = Scene(clock, "stranger")
    secrets = Secrets(None)
    tower, die = (scene.rival.runs.get(game=game, mode=Mode.DAILY) for game in ("tower", "die"))
    clock.shift(timedelta(days=1))

    def found_at(address):
        return secrets.found_in(whole_text(client.get(address)))

    for run, number in ((tower, 30), (die, 5)):
        puzzle = f"puzzle {number} of the daily {run.puzzle_set}"
        day = f"/api/v1/games/{run.game}/days/{scene.day}"
        assert {puzzle, f"the seed of {run.puzzle_set}"} <= found_at(day)
        assert f"the best line of {puzzle}" in found_at(f"{day}/runs")
        in_review = {puzzle, f"the best line of {puzzle}", "the field costs"}
        assert in_review <= found_at(f"/runs/{run.id}/review")
    assert f"puzzle 1 of the daily {die.puzzle_set}" in found_at(f"/archive/die/{scene.day}")


def test_a_route_with_a_new_parameter_fails_the_walk_by_name():
    with pytest.raises(pytest.fail.Exception, match="the parameter 'badge'"):
        list(addresses([path("badges/<str:badge>", HttpResponse)], {}))
