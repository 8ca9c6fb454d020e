"""Finding the addresses to listen on, and running the server."""

import ipaddress
import os
import socket
from collections.abc import Iterable
from types import FrameType

import ifaddr
import uvicorn

from beastmind.errors import InputError
from beastmind.web.access import Guard
from beastmind.web.site import Site

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8420, 8440)
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vethernet")


def local_address() -> str:
    """This machine's on the local network. It is read from the adapters, with no traffic."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and (address := ipaddress.IPv4Address(ip.ip)).is_private
        and not (address.is_loopback or address.is_link_local)
    ]
    if not found:
        raise InputError("--share needs a local network, and this machine is on none.")
    return min(found)[2]


def _listen(addresses: Iterable[str], port: int) -> list[socket.socket]:
    sockets: list[socket.socket] = []
    try:
        for address in addresses:
            sockets.append(socket.create_server((address, port)))
            port = sockets[0].getsockname()[1]
            sockets[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    except OSError:
        for one in sockets:
            one.close()
        raise
    return sockets


def listen(port: int | None, shared_at: str | None) -> list[socket.socket]:
    """On loopback and any shared address. By default, at the first free one of USUAL_PORTS."""
    cause = ""
    for one in USUAL_PORTS if port is None else [port]:
        try:
            return _listen(filter(None, [LOOPBACK, shared_at]), one)
        except OSError as error:
            cause = f"cannot listen on port {one}: {os.strerror(error.errno or 0).lower()}."
    raise InputError(f"{cause} Name another with --port.")


class Server(uvicorn.Server):
    def __init__(self, site: Site, app: Guard) -> None:
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,  # its own would close every other logging handler in the process
            log_level="error",  # the access log would hold the tokens
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._site = site

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._site.hang_up()  # or it would wait for the streams of events
        super().handle_exit(sig, frame)
