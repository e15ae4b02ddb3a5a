"""uvicorn's HTTP protocol, with a limit on a request's address and headers.

Its fast parser gathers them however long they are, on the loop that times moves. Its other parser
has a limit, but is slower and answers 400.
"""

from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from games.errors import RefusedError

MAX_HEAD_BYTES = 64 * 1024
_LINGER_SECONDS = 5


class HeadTooLargeError(RefusedError):
    status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
    code = "too_large"


class LimitedProtocol(HttpToolsProtocol):
    """Counts the bytes that the parser is holding on to, so a chunked body's trailers count too."""

    url = b""
    _held = 0
    _refused = False

    def data_received(self, data: bytes) -> None:
        while data and self._is_parsing():
            room = MAX_HEAD_BYTES - self._held
            piece, data = data[:room], data[room:]
            self._held += len(piece)
            super().data_received(piece)
            if self._held == MAX_HEAD_BYTES and self._is_parsing():
                self._refuse()

    def on_headers_complete(self) -> None:
        self._held = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._held = 0
        super().on_message_complete()

    def _is_parsing(self) -> bool:
        if self._refused or self.transport.is_closing():
            return False
        return self.transport.get_protocol() is self  # A socket's handshake hands it on.

    def _refuse(self) -> None:
        self._refused = True
        if self.cycle and not self.cycle.response_complete:
            self.transport.close()  # An answer now would be mixed up with the one being made.
            return
        self.transport.write(_refusal(self.url.decode("latin-1")))
        # Closing on a client that is still sending resets the connection, which can lose the
        # answer. So for a moment, whatever else arrives is thrown away.
        self.transport.write_eof()
        self.loop.call_later(_LINGER_SECONDS, self.transport.close)


def _refusal(path: str) -> bytes:
    # uvicorn loads this module before the application has set Django up.
    from games.web.middleware import bare_refusal

    # It stays English, because the headers that name a language have not been read.
    message = f"A request's address and headers are {MAX_HEAD_BYTES // 1024} KiB at most, together."
    response = bare_refusal(path, HeadTooLargeError(message))
    response["Content-Length"], response["Connection"] = len(response.content), "close"
    status_line = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
    return status_line.encode() + response.serialize()
