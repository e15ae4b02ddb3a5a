"""uvicorn's WebSocket protocol, with a shortcut for the small text frames that moves are.

The usual way leads through a general parser, a queue and two tasks. That is a quarter of a move's
CPU, and it leaves objects for the garbage collector to scan in every open socket.
Whatever is out of the ordinary is left to uvicorn.
"""

import struct
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from games.web.sockets.shortcut import SHORTCUT

# A frame's first byte is a flag for "final" and its kind. Its second is "masked" and a length.
_FINAL = _MASKED = 0x80
_FINAL_TEXT = 0x81
_LONGEST_SHORT = 125
_LENGTH_FOLLOWS = 126
_LONGEST_SENT = 0xFFFF
_HEAD = 6


class SocketProtocol(WebSocketsSansIOProtocol):
    listener: Callable[[str], bool] | None = None
    _is_awaited = False
    _is_between_frames = True

    async def run_asgi(self) -> None:
        extensions: Any = self.scope["extensions"]
        extensions[SHORTCUT] = self
        try:
            await super().run_asgi()
        finally:
            del extensions[SHORTCUT]  # So that no cycle is left for the garbage collector.

    async def receive(self) -> Any:
        self._is_awaited = True
        try:
            return await super().receive()
        finally:
            self._is_awaited = False

    def data_received(self, data: bytes) -> None:
        while self._is_between_frames and self._is_open() and (frame := _short_frame(data)):
            data = data[len(frame) :]
            if not self._pass_on(frame):
                super().data_received(frame)
        if data:
            # The parser may now hold part of a frame, so after the handshake it gets all the rest.
            self._is_between_frames &= not self.handshake_initiated
            super().data_received(data)

    def send_at_once(self, text: bytes) -> bool:
        if len(text) > _LONGEST_SENT or not (self._is_open() and self.writable.is_set()):
            return False
        if len(text) <= _LONGEST_SHORT:
            self.transport.write(struct.pack("!BB", _FINAL_TEXT, len(text)) + text)
        else:
            self.transport.write(
                struct.pack("!BBH", _FINAL_TEXT, _LENGTH_FOLLOWS, len(text)) + text
            )
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # It refers to its owner, which makes a cycle.

    def _pass_on(self, frame: bytes) -> bool:
        """Give a text to the listener, unless an earlier message is still being dealt with."""
        if not (self.listener and frame[0] == _FINAL_TEXT and self._is_awaited):
            return False
        text = _unmasked(frame)
        return self.queue.empty() and text.isascii() and self.listener(text.decode())

    def _is_open(self) -> bool:
        is_accepted = self.handshake_complete and self.initial_response is None
        return is_accepted and not (self.close_sent or self.transport.is_closing())


def _short_frame(data: bytes) -> bytes:
    """The frame that the data begins with, if that is short, whole and a message of its own."""
    if len(data) < _HEAD or not data[0] & _FINAL:
        return b""
    length = data[1] - _MASKED
    return data[: _HEAD + length] if 0 <= length <= min(_LONGEST_SHORT, len(data) - _HEAD) else b""


def _unmasked(frame: bytes) -> bytes:
    length = len(frame) - _HEAD
    mask = (frame[2:_HEAD] * (length // 4 + 1))[:length]
    return (int.from_bytes(frame[_HEAD:]) ^ int.from_bytes(mask)).to_bytes(length)
