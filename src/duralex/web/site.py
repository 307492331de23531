"""How far the server can be reached, and the operator's key that it then asks for."""

import hmac
import ipaddress
import os
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct

from duralex.engine.errors import BadInput
from duralex.engine.files import read_text
from duralex.tables.keys import new_key

KEY_VARIABLE = "DURALEX_OPERATOR_KEY"
_SHORTEST_KEY = 16


class Site(Struct, frozen=True):
    origins: tuple[str, ...] = ()
    """The addresses by which friends come, such as https://games.example.org."""
    operator_key: str | None = None
    """None while the server is for this computer alone."""

    @property
    def shared(self) -> bool:
        return self.operator_key is not None

    def is_operator(self, key: str) -> bool:
        known = self.operator_key
        return known is not None and hmac.compare_digest(key.encode(), known.encode())


def is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


def origins(urls: Iterable[str]) -> tuple[str, ...]:
    """Each as a browser writes it in the Origin header."""
    return tuple(map(_origin, urls))


def _origin(url: str) -> str:
    try:
        parts = urlsplit(url.strip().lower())
        usual = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and parts.path in ("", "/") and not (parts.query or parts.username):
            host = parts.netloc.removesuffix(f":{usual}") if parts.port else parts.netloc
            return f"{parts.scheme}://{host.encode('idna').decode()}"
    except (KeyError, ValueError):
        pass
    raise BadInput(f"--url takes an address such as https://games.example.org, not '{url}'.")


def operator_key(file: Path) -> tuple[str, str]:
    """The key and where it is kept. Unless it is in the environment, it is made the first time."""
    if key := os.environ.get(KEY_VARIABLE, "").strip():
        place = KEY_VARIABLE
    else:
        try:
            if not file.exists():
                file.touch(0o600)
                file.write_text(new_key() + "\n", encoding="ascii")
        except OSError as problem:
            raise BadInput(f"Cannot write {file}: {problem.strerror}.") from None
        key, place = read_text(file).strip(), str(file)
    if len(key) < _SHORTEST_KEY or not (key.isascii() and key.isprintable()):
        raise BadInput(f"The key in {place} needs {_SHORTEST_KEY} ASCII characters or more.")
    return key, place
