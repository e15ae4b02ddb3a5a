"""Real proxies in front of a site, run from the configuration that hosts are given."""

import os
import re
import socket
import ssl
from contextlib import suppress

from stack.process import Process, free_port
from stack.site import CHECKOUT
from tests.stack.support import program, self_signed
from tests.stack.visitor import Visitor

HOST = "puzzles.example.org"
ORIGIN = f"https://{HOST}"


def documented(containing):
    """The block of nginx configuration in the manual that holds this text."""
    manual = (CHECKOUT / "docs" / "proxies.md").read_text()
    blocks = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    (block,) = (block for block in blocks if containing in block)
    return block


class Nginx(Process):
    """`more` goes in its `http` block, and `edit` may change the manual's text, to break it."""

    def __init__(self, web, more="", edit=lambda text: text, port=None):
        self.web, self.more, self.edit, self.port = web, more, edit, port or free_port()

    @property
    def certificate(self):
        return self.folder / "cert.pem"

    def prepare(self):
        self_signed(self.folder, f"DNS:{HOST},DNS:localhost,IP:127.0.0.1")
        server = (
            self.edit(documented("proxy_pass"))
            .replace("listen 443", f"listen 127.0.0.1:{self.port}")
            .replace("listen [::]:443 ssl;", "")
            .replace("/etc/ssl/fewest/", "")
            .replace("http://127.0.0.1:8000", self.web.url)
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; error_log stderr;"
            f"{documented('worker_connections')}"
            f"http {{ access_log off; {scratch} {self.more} {server} }}"
        )

    def command(self):
        return [program("nginx"), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def visitor(self, source="127.0.0.2"):
        tls = ssl.create_default_context(cafile=self.certificate)
        return Visitor(ORIGIN, self.port, tls, source)


class Caddy(Process):
    """Its certificate comes from an authority of its own, so it asks nothing of the internet."""

    def __init__(self, web):
        self.web, self.port, self.plain_port = web, free_port(), free_port()

    def prepare(self):
        options = (
            "admin off",
            "local_certs",
            "skip_install_trust",
            "default_bind 127.0.0.1",
            f"default_sni {HOST}",
            f"http_port {self.plain_port}",
            f"https_port {self.port}",
            "storage file_system data",
        )
        site = (CHECKOUT / "Caddyfile").read_text()
        site = site.replace("web:8000", f"127.0.0.1:{self.web.port}")
        (self.folder / "Caddyfile").write_text("\n".join(["{", *options, "}", site]))

    def command(self):
        return [program("caddy"), "run"]

    def options(self):
        home = str(self.folder)
        return {"env": {"PATH": os.environ["PATH"], "HOME": home, "FEWEST_PUBLIC_URL": ORIGIN}}

    def _tls(self):
        return ssl.create_default_context(
            cafile=self.folder / "data/pki/authorities/local/root.crt"
        )

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as plain:
            self._tls().wrap_socket(plain, server_hostname=HOST).close()
            return True
        return False

    def visitor(self, source="127.0.0.2"):
        tls = self._tls()
        tls.check_hostname = False  # Visitors dial 127.0.0.1. `is_ready` has checked the name.
        return Visitor(ORIGIN, self.port, tls, source)
