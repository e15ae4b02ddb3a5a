"""Filling rooms and racing in them."""

import json
from contextlib import ExitStack
from datetime import timedelta

from django.contrib.auth.models import Permission
from websockets.sync.client import connect

from games.accounts.models import Player
from games.curation.actions.previews import record_draft_preview
from games.curation.models import Draft
from games.dailies.actions.sets import generate_set
from games.dailies.models import Purpose
from games.races.actions.races import QUICK_COUNTDOWN
from tests.support.sockets import PATIENCE_SECONDS

PAST_THE_COUNTDOWN = QUICK_COUNTDOWN + timedelta(seconds=1)


def open_room(api, names, game="tower"):
    """A room's code and its players, who are new accounts. The first is the host."""
    players = [api.sign_up(name) for name in names]
    code = players[0].post("/rooms", {"game": game}).json()["code"]
    for player in players[1:]:
        assert player.post(f"/rooms/{code}/players").status_code == 201
    return code, players


def start_race(code, players, clock=None, **options):
    """Each player's run. Given the clock, it also lets the countdown pass."""
    response = players[0].post(f"/rooms/{code}/start", options)
    assert response.status_code == 200, response.content
    if clock:
        clock.shift(PAST_THE_COUNTDOWN)
    return [{"id": room_of(player, code)["run"]} for player in players]


def draft_opened_by(name, game="tower", size=3):
    """A saved set that the player, who is made a curator, has looked at."""
    Player.objects.filter(name=name).update(is_staff=True)
    curator = Player.objects.get(name=name)
    curator.user_permissions.add(Permission.objects.get(codename="view_draft"))
    puzzles = generate_set(game, Purpose.DRAFT).puzzles[:size]
    draft = Draft.objects.create(game=game, title="Friday's lesson", puzzles=puzzles)
    record_draft_preview(curator, draft)
    return draft


def room_of(caller, code):
    response = caller.get(f"/rooms/{code}")
    assert response.status_code == 200, response.content
    return response.json()


def column(room, *fields):
    """The standings, cut down to some of their fields."""
    return [tuple(row[field] for field in fields) for row in room["standings"]]


class RoomClient(ExitStack):
    def __init__(self, api, code):
        super().__init__()
        url = f"{api.url.replace('http', 'ws', 1)}/ws/v1/rooms/{code}"
        headers = {"Authorization": f"Bearer {api.token}"} if api.token else {}
        self.socket = self.enter_context(
            connect(url, additional_headers=headers, open_timeout=PATIENCE_SECONDS, max_queue=None)
        )
        self.heard = []

    def until(self, condition=bool):
        """The next pushed room that meets the condition."""
        while True:
            self.heard.append(self.socket.recv(PATIENCE_SECONDS))
            frame = json.loads(self.heard[-1])
            assert frame["type"] == "room"
            if condition(frame["room"]):
                return frame["room"]

    def until_phase(self, phase):
        return self.until(lambda room: room["phase"] == phase)
