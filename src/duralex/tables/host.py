"""Opens tables, and keeps their bots moving in the background."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from duralex.bots import BOTS
from duralex.engine.errors import StaleQuestion, match
from duralex.engine.recorded import RecordedGame

from .store import HUMAN, NoSuchTable, Store
from .table import Table

_logger = logging.getLogger(__name__)
_REST_SECONDS = 0.5


class Host:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._tables: dict[str, Table] = {}
        self._lock = Lock()
        self._waiting: SimpleQueue[Table | None] = SimpleQueue()
        self._queued: set[str] = set()
        self._resting: dict[str, Table] = {}
        """Tables whose bots are giving a human time. Only the bots' thread uses it."""
        self._roused = time.monotonic()
        self._bots = Thread(target=self._run_bots, name="bots", daemon=True)
        self._bots.start()

    def close(self) -> None:
        self._waiting.put(None)
        self._bots.join()
        self.store.close()

    def create(self, game: RecordedGame, seats: Sequence[str], *, curtain: bool) -> Table:
        seats = [match(seat, [HUMAN, *BOTS], "kind of player") for seat in seats]
        return self.table(self.store.create(game.record(), seats, curtain=curtain))

    def table(self, table_id: str) -> Table:
        """A table as it stands. Opening it sets its bots going, also after a restart."""
        with self._lock:
            if table_id not in self._tables:
                self._tables[table_id] = Table(self.store, table_id)
            table = self._tables[table_id]
        table.refresh()
        self.wake(table)
        return table

    def delete(self, table_id: str) -> None:
        with self._lock:
            self.store.delete(table_id)
            self._tables.pop(table_id, None)

    def wake(self, table: Table) -> None:
        if table.waits_for_bots():
            with self._lock:
                if table.id not in self._queued:
                    self._queued.add(table.id)
                    self._waiting.put(table)

    def _next_table(self) -> Table | None:
        while True:
            if time.monotonic() - self._roused >= _REST_SECONDS:
                self._roused = time.monotonic()
                while self._resting:
                    self.wake(self._resting.popitem()[1])
            with suppress(Empty):
                return self._waiting.get(timeout=_REST_SECONDS if self._resting else None)

    def _run_bots(self) -> None:
        """One answer at a time, so that a table of bots does not hold up the others."""
        while table := self._next_table():
            with self._lock:
                self._queued.discard(table.id)
            try:
                if table.bot_asked() is None:
                    self._resting[table.id] = table
                    continue
                try:
                    table.move_bot()
                except StaleQuestion:
                    table.refresh()
            except NoSuchTable:
                continue
            except Exception as problem:
                _logger.exception("Table %s cannot go on", table.id)
                table.trouble = f"The game is stopped at its last good position: {problem}"
            self.wake(table)
