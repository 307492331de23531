"""Finds a port on this computer, and serves on it."""

import ipaddress
import os
import socket
import threading
import webbrowser
from contextlib import closing, suppress

import uvicorn

from duralex.engine.errors import BadInput
from duralex.tables.host import Host
from duralex.tables.store import Store

from .app import create_app

USUAL_PORT = 8753
_PORTS_TRIED = 10


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. If no port is named and the usual one is busy, another is taken."""
    try:
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        address = None
    if address is None or not address.is_loopback:
        raise BadInput(f"Games are served only on this computer: use 127.0.0.1, not '{host}'.")
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    ports = [*range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED), 0] if port is None else [port]
    for candidate in ports:
        try:
            return socket.create_server((str(address), candidate), family=family)
        except OSError as problem:
            reason = os.strerror(problem.errno or 0)
    raise BadInput(f"Cannot listen on {host}, port {ports[0]}: {reason}. Try another --port.")


def run(store: Store, listener: socket.socket, *, browse: bool, page: str = "/") -> None:
    """Serve until interrupted."""
    address, port = listener.getsockname()[:2]
    url = f"http://{f'[{address}]' if ':' in address else address}:{port}{page}"
    with closing(Host(store)) as host:
        app = create_app(host, closing=lambda: server.should_exit)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=5)
        server: uvicorn.Server = uvicorn.Server(config)
        print(f"Dura Lex is at {url}\nPress Ctrl-C to stop.", flush=True)
        if browse:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])
