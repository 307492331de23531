"""Tells players that it is their turn, through the services that the operator allows.

The operator writes each service's Apprise URL, with `{}` for the player's address. A player gives
only that, so he can reach no other host and set none of the URL's options.
"""

import logging
import re
from collections.abc import Callable, Iterable
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from urllib.parse import quote

from duralex.engine.errors import BadInput, match
from duralex.engine.shelf import boxes

from . import clocks
from .limits import Rate
from .listing import Address
from .table import Table

_SERVICE = re.compile(r"([\w -]{1,24})=(\w+://.*\{\}.*)")
_ADDRESS = re.compile(r"\w[\w.+@-]*(/\w[\w.+-]*)?", re.ASCII)
_PASTED = re.compile(r"\Ahttps://[^/]+/(api/webhooks/)?")
_WITHOUT_HOST = ("discord://", "pover://", "pbul://")
"""Services at a fixed host, whose URLs begin with the address."""
_LONGEST_ADDRESS = 200
_SENDERS = 4

_logger = logging.getLogger(__name__)


class _Senders:
    """Threads that do not hold up the program's exit, as an executor's would."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._started, self._lock = 0, Lock()
        self.closed = False

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)
        with self._lock:
            if self._started < _SENDERS:
                self._started += 1
                Thread(target=self._run, name="notices", daemon=True).start()

    def close(self) -> None:
        self.closed = True
        for _ in range(_SENDERS):
            self._jobs.put(None)

    def _run(self) -> None:
        while (job := self._jobs.get()) and not self.closed:
            try:
                job()
            except Exception as problem:  # Its words might hold an address or a password.
                _logger.warning("A notice failed (%s)", type(problem).__name__)


class Notices:
    def __init__(self, services: Iterable[str] = (), site: str = "") -> None:
        """Each service is NAME=URL. `site` is the address at which players reach the server."""
        self.services, self.site = dict(map(_service, services)), site
        # Apprise's warnings would put addresses and passwords in the server's log.
        logging.getLogger("apprise").disabled = True
        self._senders = _Senders()
        self._trials = Rate(5, 3600, "An address for notices can be set {} times an hour.")

    def close(self) -> None:
        self._senders.close()

    def subscribe(self, table: Table, seat: int, wanted: Address | None) -> None:
        """Set or clear a seat's address. A new one is sent a notice to show that it works."""
        if wanted:
            if not self.services:
                raise BadInput("This server sends no notices. Its operator can allow some.")
            address = _PASTED.sub("", wanted.address.strip())
            wanted = Address(match(wanted.service, self.services, "service"), address)
            well_formed = len(address) <= _LONGEST_ADDRESS and _ADDRESS.fullmatch(address)
            if not (well_formed and _is_understood(self._url(wanted))):
                raise BadInput(f"That is not an address that {wanted.service} can use.")
            self._trials.count((table.id, seat))
        with table.changing() as change:
            change.seat(seat, address=wanted, notified=seat in table.listing.asked)
        if wanted:
            self._post(table, seat, wanted, "You will be told here when it is your turn")

    def send_due(self, table: Table, now: float) -> bool:
        """Send one notice that is due. It is marked as sent first, so that none is repeated."""
        with table.lock:
            for seat, time in clocks.notices(table.listing, table.chairs).items():
                if time <= now and (address := table.chairs[seat].address):
                    with table.changing() as change:
                        change.seat(seat, notified=True)
                    self._post(table, seat, address, "Your turn")
                    return True
        return False

    def _url(self, to: Address) -> str:
        return self.services[to.service].replace("{}", quote(to.address, safe="/"))

    def _post(self, table: Table, seat: int, to: Address, news: str) -> None:
        listing, found = table.listing, boxes().get(table.listing.game)
        title = f"{news} in {found.title if found else listing.game}"
        body = f"{listing.names[seat]}: {listing.status}\n{self.site}/tables/{table.id}"
        if to.service in self.services:
            self._senders.submit(partial(self._deliver, table, seat, to, title, body))

    def _deliver(self, table: Table, seat: int, to: Address, title: str, body: str) -> None:
        from apprise import Apprise, AppriseAsset, NotifyFormat

        # To time a call, Apprise would use an executor. Its sockets have their own time limits.
        service = Apprise([self._url(to)], asset=AppriseAsset(service_timeout=0))
        sent = service.notify(body, title, body_format=NotifyFormat.TEXT)
        if not (sent or self._senders.closed):
            _logger.warning("A notice through %s failed at table %s", to.service, table.id)
            with table.changing() as change:
                change.send(None, seat, f"A notice could not be sent through {to.service}.")


def _service(text: str) -> tuple[str, str]:
    # The text is not quoted back, since it may hold a password.
    if not (found := _SERVICE.fullmatch(text.strip())):
        raise BadInput("--notify takes NAME=URL, with {} in the URL for the player's address.")
    name, url = found.groups()
    if re.search(r"://[^/?#]*\{\}", url) and not url.startswith(_WITHOUT_HOST):
        raise BadInput(f"The URL of {name} lets players choose the host. Put {{}} after the host.")
    return name, url


def _is_understood(url: str) -> bool:
    from apprise import Apprise

    return len(Apprise([url])) == 1
