"""A long way to the server: a loopback relay that delays every byte, in both directions."""

import queue
import socket
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


@contextmanager
def far_away(url, round_trip_seconds):
    """A URL that reaches the same server with that round trip. It takes one connection."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _in_thread(_relay, listener, urlsplit(url).port, round_trip_seconds / 2)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


def _in_thread(function, *args):
    thread = threading.Thread(target=function, args=args, daemon=True)
    thread.start()
    return thread


def _relay(listener, port, delay):
    with listener.accept()[0] as client, socket.create_connection(("127.0.0.1", port)) as server:
        upstream = _in_thread(_carry, client, server, delay)
        _carry(server, client, delay)
        upstream.join()


def _carry(source, target, delay):
    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    in_flight = queue.SimpleQueue()
    delivering = _in_thread(_deliver, in_flight, target)
    with suppress(OSError):
        while data := source.recv(65536):
            in_flight.put((time.monotonic() + delay, data))
    in_flight.put(None)
    delivering.join()


def _deliver(in_flight, target):
    with suppress(OSError):
        for due, data in iter(in_flight.get, None):
            time.sleep(max(0, due - time.monotonic()))
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)
