"""However a client's frames are cut up on the wire, each command counts once and in order."""

import gc
import json
import time
import weakref

import pytest
from websockets.frames import Frame, Opcode

from config.serving.socket_protocol import SocketProtocol
from games.runs.models import Run
from games.runs.sockets.consumer import RunSocket
from tests.support.play import detour
from tests.support.server import eventually

MOVES = 6


def wire(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def whole(texts):
    return [wire(Opcode.TEXT, text) for text in texts]


def in_sevens(texts):
    stream = b"".join(whole(texts))
    return [stream[start : start + 7] for start in range(0, len(stream), 7)]


def fragmented(texts):
    halves = [wire(Opcode.TEXT, texts[1][:9], fin=False), wire(Opcode.CONT, texts[1][9:])]
    return [*whole(texts[:1]), halves[0], wire(Opcode.PING, b""), halves[1], *whole(texts[2:])]


WAYS = {
    "one by one": whole,
    "all together": lambda texts: [b"".join(whole(texts))],
    "in pieces": in_sevens,
    "with a fragmented one": fragmented,
    "with pings between": lambda texts: [wire(Opcode.PING, b"") + each for each in whole(texts)],
    "with a long one": lambda texts: [b"".join(whole([texts[0], texts[1].ljust(200), *texts[2:]]))],
}


def there_and_back(client):
    moves = detour("die", client.command("next")["puzzle"]) * (MOVES // 2)
    commands = ({"type": "move", "seq": seq, "move": move} for seq, move in enumerate(moves, 2))
    return moves, [json.dumps(command).encode() for command in commands]


@pytest.mark.parametrize("way", WAYS)
def test_moves_are_stored_in_order(site, way):
    _, client = site.join("die")
    moves, texts = there_and_back(client)
    for chunk in WAYS[way](texts):
        client.socket.socket.sendall(chunk)
        time.sleep(0.003)  # So that the server reads most chunks apart.
    client.state(1 + MOVES)
    assert [event.move for event in Run.objects.get().events()[1:]] == moves


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (Frame(Opcode.TEXT, b"{}").serialize(mask=False), 1002),
        (wire(Opcode.TEXT, b"\xff"), 1007),
    ],
    ids=["unmasked", "not UTF-8"],
)
def test_a_frame_against_the_standard_closes_the_socket(site, frame, code):
    _, client = site.join("die")
    client.socket.socket.sendall(frame)
    assert client.close_code() == code


def test_a_closed_socket_is_freed_without_the_garbage_collector(site, monkeypatch):
    """The collector never looks at a socket again that has outlived a slow collection."""
    alive = weakref.WeakSet()
    for kind in (SocketProtocol, RunSocket):

        def noting(self, *arguments, _init=kind.__init__, **options):
            alive.add(self)
            _init(self, *arguments, **options)

        monkeypatch.setattr(kind, "__init__", noting)
    gc.disable()
    try:
        _, client = site.join("die")
        client.solve_next()
        assert len(alive) == 2
        client.close()
        eventually(lambda: not alive)
    finally:
        gc.enable()
