"""Just enough of an HTTP and a WebSocket client to load a server on loopback.

The load shares the machine with the server, and a full client costs as much as the server does.
"""

import asyncio
from collections.abc import Callable
from typing import Any, Self

import orjson

_TEXT, _PING, _PONG = 0x1, 0x9, 0xA


class RefusalError(RuntimeError):
    pass


def _head(method: str, path: str, port: int, token: str, *headers: str) -> bytes:
    lines = [f"{method} {path} HTTP/1.1", f"Host: 127.0.0.1:{port}", *headers]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    return "\r\n".join([*lines, "", ""]).encode()


class Http:
    """One kept-alive connection."""

    def __init__(self, port: int, token: str = "") -> None:
        self.port = port
        self.token = token

    async def __aenter__(self) -> Self:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.close()

    async def call(self, method: str, path: str, data: object = None) -> Any:
        body = b"" if data is None else orjson.dumps(data)
        headers = ("Content-Type: application/json", f"Content-Length: {len(body)}")
        return orjson.loads(await self._exchange(method, path, headers, body))

    async def page(self, path: str, session: str = "") -> bytes:
        """As a browser gets it, which is signed in if it has a session."""
        cookie = f"Cookie: csrftoken={'c' * 32}" + (session and f"; sessionid={session}")
        return await self._exchange("GET", path, ("Accept-Language: en-GB,en;q=0.9", cookie))

    async def _exchange(
        self, method: str, path: str, headers: tuple[str, ...], body: bytes = b""
    ) -> bytes:
        self._writer.write(_head(method, path, self.port, self.token, *headers) + body)
        head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        length = int(head.split(b"content-length:")[1].split()[0])
        answer = await self._reader.readexactly(length)
        if not head.startswith(b"http/1.1 2"):
            raise RefusalError(f"{method} {path} was answered with {head[9:12]!r}: {answer!r}")
        return answer


class WebSocket(asyncio.Protocol):
    """Calls `on_frame` with each JSON frame."""

    _transport: asyncio.WriteTransport

    def __init__(self) -> None:
        self.on_frame: Callable[[dict[str, Any]], None] = lambda frame: None
        self.is_open = False
        self._buffer = b""
        self._upgraded = asyncio.get_running_loop().create_future()

    async def open(self, port: int, path: str, token: str = "") -> None:
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        upgrade = ("Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13")
        key = f"Sec-WebSocket-Key: {'A' * 22}=="
        self._transport.write(_head("GET", path, port, token, *upgrade, key))
        if not await self._upgraded:
            raise RuntimeError(f"The handshake on {path} failed.")

    def send(self, frame: object) -> None:
        self._write(_TEXT, orjson.dumps(frame))

    def close(self) -> None:
        self._transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_open = False
        if not self._upgraded.done():
            self._upgraded.set_result(False)

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        if not self._upgraded.done() and b"\r\n\r\n" in data:
            head, data = data.split(b"\r\n\r\n", 1)
            self.is_open = head.startswith(b"HTTP/1.1 101")
            self._upgraded.set_result(self.is_open)
        while self.is_open and len(data) >= 2:
            start, length = (4, int.from_bytes(data[2:4])) if data[1] == 126 else (2, data[1])
            if len(data) < start + length:
                break
            opcode, payload = data[0] & 0xF, data[start : start + length]
            data = data[start + length :]
            if opcode == _TEXT:
                self.on_frame(orjson.loads(payload))
            elif opcode == _PING:
                self._write(_PONG, payload)
        self._buffer = data

    def _write(self, opcode: int, payload: bytes) -> None:
        # A mask of zeros leaves the payload as it is. Ours all fit the one-byte length.
        self._transport.write(bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload)
