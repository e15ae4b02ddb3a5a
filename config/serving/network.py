"""Where a web process listens, and the names by which others reach it."""

import errno
import ipaddress
import os
import re
import socket

import ifaddr
from django.core.management import CommandError

_EVERY_INTERFACE = ("0.0.0.0", "::")
_VIRTUAL_INTERFACES = ("br-", "bridge", "docker", "tailscale", "tun", "utun", "veth", "vir", "wg")
_BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.")
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=_BACKLOG,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def reachable_hosts(host: str) -> list[str]:
    """What goes in a URL to reach a server that listens on `host`, the likeliest first."""
    if host in _EVERY_INTERFACE:
        return _network_addresses() or ["127.0.0.1"]
    return [f"[{host}]" if ":" in host else host]


def machine_names(host: str) -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    usable = host in _EVERY_INTERFACE and re.fullmatch("[a-z0-9.-]+", name)
    return [name, f"{name}.local", "0.0.0.0"] if usable else []


def is_loopback(host: str) -> bool:
    return host in ("localhost", "[::1]") or host.startswith("127.")


def with_mapped_forms(networks: list[str]) -> list[str]:
    """Adds each IPv4 network as an IPv6 listener sees it: 10.0.0.1 arrives as ::ffff:10.0.0.1."""
    parsed = map(ipaddress.ip_network, networks)
    return networks + [
        f"::ffff:{network.network_address}/{96 + network.prefixlen}"
        for network in parsed
        if network.version == 4
    ]


def _network_addresses() -> list[str]:
    adapters = sorted(
        ifaddr.get_adapters(),
        key=lambda adapter: adapter.nice_name.lower().startswith(_VIRTUAL_INTERFACES),
    )
    addresses = [
        ipaddress.ip_address(ip.ip)
        for each in adapters
        for ip in each.ips
        if isinstance(ip.ip, str)
    ]
    return [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
