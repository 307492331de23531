"""Keeps games in SQLite. A write has reached the disk by the time its method returns."""

import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from msgspec import Struct
from platformdirs import user_data_path

from duralex.engine.errors import BadInput, StaleQuestion
from duralex.engine.records import Entry, Progress, Record, Setup, scene_after
from duralex.engine.scene import Item, Result, Status

HUMAN = "human"

_tables = sa.table(
    "tables",
    *map(sa.column, ("id", "updated", "length", "writes", "format", "listing", "progress")),
)
_setups = sa.table("setups", sa.column("table_id"), sa.column("setup"))
_entries = sa.table("entries", sa.column("table_id"), sa.column("number"), sa.column("entry"))


class NoSuchTable(BadInput):
    def __init__(self) -> None:
        super().__init__("There is no such game here. It may have been deleted.")


class StorageFailed(Exception):
    """The database could not be read or written. Nothing of the failed write was kept."""


class Listing(Struct, frozen=True):
    """What is known of a table without opening its game."""

    game: str
    amendments: tuple[str, ...]
    names: tuple[str, ...]
    seats: tuple[str, ...]
    """Who plays each seat: HUMAN, or a bot's name."""
    curtain: bool
    status: str = ""
    winners: tuple[int, ...] = ()
    scenario: str = ""

    def after(self, changed: Sequence[Item]) -> "Listing":
        listing = self
        for item in changed:
            if isinstance(item, Status):
                listing = msgspec.structs.replace(listing, status=item.text, winners=())
        for item in changed:
            if isinstance(item, Result):
                listing = msgspec.structs.replace(listing, winners=item.winners)
        return listing


def default_path() -> Path:
    return user_data_path("duralex", appauthor=False) / "games.db"


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    def __init__(self, path: Path) -> None:
        self._engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)))
        sa.event.listen(self._engine, "connect", _configure)
        sa.event.listen(self._engine, "begin", lambda db: db.exec_driver_sql("BEGIN IMMEDIATE"))
        config = Config()
        config.set_main_option("script_location", "duralex.tables:migrations")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with self._transaction() as config.attributes["connection"]:
                command.upgrade(config, "head")
        except (OSError, StorageFailed) as problem:
            raise BadInput(f"Cannot keep games in {path}: {problem}.") from None
        except CommandError:
            raise BadInput(
                f"{path} was written by a newer Dura Lex, or by another program."
            ) from None

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as db:
                yield db
        except sa.exc.DBAPIError as problem:
            raise StorageFailed(str(problem.orig)) from problem

    def create(self, record: Record, seats: Sequence[str], *, curtain: bool) -> str:
        table_id = secrets.token_hex(5)
        setup, rule_set = record.setup, record.setup.rule_set
        listing = Listing(
            rule_set.game,
            rule_set.amendments,
            setup.names,
            tuple(seats),
            curtain,
            scenario=rule_set.scenario,
        )
        with self._transaction() as db:
            db.execute(
                _tables.insert().values(
                    id=table_id,
                    updated=time.time(),
                    length=len(record.journal),
                    format=record.format,
                    listing=_json(listing.after(list(scene_after(record.journal).values()))),
                    progress=_json(record.progress),
                )
            )
            db.execute(_setups.insert().values(table_id=table_id, setup=_json(setup)))
            _add_entries(db, table_id, 0, record.journal)
        return table_id

    def append(
        self, table_id: str, writes: int, entries: list[Entry], progress: Progress, listing: Listing
    ) -> None:
        """Add to a game last seen after `writes`. Refused if another server has written since."""
        with self._transaction() as db:
            as_seen = _tables.c.id == table_id, _tables.c.writes == writes
            start = db.scalar(sa.select(_tables.c.length).where(*as_seen))
            if start is None:
                raise StaleQuestion("The game has moved on in another window.")
            change = _tables.update().values(
                updated=time.time(),
                length=start + len(entries),
                writes=writes + 1,
                listing=_json(listing),
                progress=_json(progress),
            )
            db.execute(change.where(*as_seen))
            if entries:
                _add_entries(db, table_id, start, entries)

    def writes(self, table_id: str) -> int:
        """How often a game has been added to."""
        with self._transaction() as db:
            writes = db.scalar(sa.select(_tables.c.writes).where(_tables.c.id == table_id))
        if writes is None:
            raise NoSuchTable
        return int(writes)

    def load(self, table_id: str) -> tuple[Listing, Record, int]:
        """A game as it stands, and its number of writes."""
        with self._transaction() as db:
            row = db.execute(sa.select(_tables).where(_tables.c.id == table_id)).one_or_none()
            if row is None:
                raise NoSuchTable
            setup = db.scalar(sa.select(_setups.c.setup).where(_setups.c.table_id == table_id))
            entries = sa.select(_entries.c.entry).where(_entries.c.table_id == table_id)
            journal = db.scalars(entries.order_by(_entries.c.number)).all()
        try:
            record = Record(
                format=row.format,
                setup=msgspec.json.decode(setup or "", type=Setup),
                progress=msgspec.json.decode(row.progress, type=Progress),
                journal=msgspec.json.decode(f"[{','.join(journal)}]", type=list[Entry]),
            )
            return msgspec.json.decode(row.listing, type=Listing), record, row.writes
        except msgspec.DecodeError as problem:
            raise StorageFailed(f"this saved game is damaged ({problem})") from problem

    def listings(self) -> list[tuple[str, float, Listing]]:
        """Each table's id, the time of its last move and its listing, the latest first."""
        query = sa.select(_tables.c.id, _tables.c.updated, _tables.c.listing)
        with self._transaction() as db:
            rows = db.execute(query.order_by(_tables.c.updated.desc())).all()
        return [(r.id, r.updated, msgspec.json.decode(r.listing, type=Listing)) for r in rows]

    def delete(self, table_id: str) -> None:
        with self._transaction() as db:
            for child in _entries, _setups:
                db.execute(child.delete().where(child.c.table_id == table_id))
            if not db.execute(_tables.delete().where(_tables.c.id == table_id)).rowcount:
                raise NoSuchTable


def _add_entries(db: sa.Connection, table_id: str, start: int, entries: list[Entry]) -> None:
    rows = [
        {"table_id": table_id, "number": number, "entry": _json(entry)}
        for number, entry in enumerate(entries, start)
    ]
    db.execute(_entries.insert(), rows)


def _configure(connection: Any, _: object) -> None:
    # We begin transactions ourselves, so that reads and schema changes are inside them too.
    connection.isolation_level = None
    for pragma in "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON":
        connection.execute(f"PRAGMA {pragma}")
