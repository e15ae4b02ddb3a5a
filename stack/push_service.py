"""A push service on loopback, with the browsers behind it, for tests and benchmarks.

It checks signatures and decrypts by RFC 8292 and RFC 8291, without the libraries that the site
sends with.
"""

import asyncio
import json
import secrets
import socket
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode


class Post(NamedTuple):
    path: str
    headers: Mapping[str, str]
    body: bytes

    def claims(self, site_key: str) -> Any:
        """What the sender signed. Raises unless it was signed with that key."""
        scheme, _, rest = self.headers["Authorization"].partition(" ")
        parts = dict(part.strip().split("=", 1) for part in rest.split(","))
        assert (scheme, parts["k"]) == ("vapid", site_key)
        signed, _, signature = parts["t"].rpartition(".")
        raw = urlsafe_base64_decode(signature)
        _public_key(urlsafe_base64_decode(site_key)).verify(
            encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])),
            signed.encode(),
            ec.ECDSA(SHA256()),
        )
        return json.loads(urlsafe_base64_decode(signed.partition(".")[2]))


class Device:
    """A browser's side of one subscription."""

    def __init__(self, origin: str) -> None:
        self.path = f"/w/?token={secrets.token_urlsafe(12)}%2b%2F"
        self.endpoint = origin + self.path
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        public = self._key.public_key()
        self._point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {
            "p256dh": urlsafe_base64_encode(self._point),
            "auth": urlsafe_base64_encode(self._secret),
        }

    def subscription(self) -> str:
        return json.dumps({"endpoint": self.endpoint, "expirationTime": None, "keys": self.keys})

    def decrypt(self, post: Post) -> Any:
        assert post.headers["Content-Encoding"] == "aes128gcm"
        salt, end_of_key = post.body[:16], 21 + post.body[20]
        sender, sealed = post.body[21:end_of_key], post.body[end_of_key:]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        context = b"WebPush: info\0" + self._point + sender
        material = HKDF(SHA256(), 32, self._secret, context).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


@dataclass
class PushService:
    """Keeps every post. The fields say how it answers, and may be changed while it runs."""

    status: int = 201
    headers: dict[str, str] = field(default_factory=dict)
    seconds_to_answer: float = 0
    is_frozen: bool = False
    posts: list[Post] = field(default_factory=list)

    def __enter__(self) -> Self:
        listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
        self.port: int = listener.getsockname()[1]
        self.origin = f"http://127.0.0.1:{self.port}"
        self._stop = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(listener)])
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.is_frozen = False
        self._stop.set()
        self._thread.join()

    def new_device(self) -> Device:
        return Device(self.origin)

    def posts_to(self, device: Device) -> list[Post]:
        return [post for post in self.posts if post.path == device.path]

    async def _serve(self, listener: socket.socket) -> None:
        runner = web.ServerRunner(web.Server(self._answer, access_log=None))
        await runner.setup()
        await web.SockSite(runner, listener, backlog=1024).start()
        await asyncio.to_thread(self._stop.wait)
        await runner.cleanup()

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        self.posts.append(Post(request.raw_path, request.headers, await request.read()))
        await asyncio.sleep(self.seconds_to_answer)
        while self.is_frozen:  # noqa: ASYNC110 (Another thread sets it.)
            await asyncio.sleep(0.1)
        return web.Response(status=self.status, headers=self.headers)


def _public_key(point: bytes) -> ec.EllipticCurvePublicKey:
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
