"""The SQLite file. A write has reached the disk by the time its transaction ends."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from platformdirs import user_data_path

from duralex.engine.errors import BadInput


class StorageFailed(Exception):
    """The database could not be read or written. Nothing of the failed write was kept."""


class Damaged(StorageFailed):
    """One game's data cannot be read. Trying again will not help."""

    def __init__(self, cause: object) -> None:
        super().__init__(f"this saved game is damaged ({cause})")


def default_path() -> Path:
    return user_data_path("duralex", appauthor=False) / "games.db"


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def sql_table(name: str, columns: str) -> sa.TableClause:
    """Enough to query a table with. The migrations define it."""
    return sa.table(name, *map(sa.column, columns.split()))


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        url = sa.URL.create("sqlite", database=str(path))
        self._engine = sa.create_engine(url, hide_parameters=True, pool_size=16, max_overflow=-1)
        # SQLite lets a waiting writer sleep for longer than a write takes.
        self._writer = Lock()
        sa.event.listen(self._engine, "connect", _configure)
        config = Config()
        config.set_main_option("script_location", "duralex.tables:migrations")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)
            with self.writing() as config.attributes["connection"]:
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
    def reading(self) -> Iterator[sa.Connection]:
        """For queries that need not see the same moment. They never wait for a writer."""
        try:
            with self._engine.begin() as db:
                yield db
        except sa.exc.DBAPIError as problem:
            raise StorageFailed(str(problem.orig)) from problem
        except msgspec.DecodeError as problem:
            raise Damaged(problem) from problem

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with self._writer, self.reading() as db:
            db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db


def _configure(connection: Any, _: object) -> None:
    # We begin transactions ourselves, so that reads and schema changes are inside them too.
    connection.isolation_level = None
    for pragma in "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON":
        connection.execute(f"PRAGMA {pragma}")


def back_up(path: Path, copy: Path) -> None:
    """Copy a database as it is at one moment, though a server be writing to it."""
    if copy.exists():
        raise BadInput(f"{copy} exists already. Name a new file.")
    draft = copy.with_name(f"{copy.name}.{os.getpid()}.part")
    try:
        try:
            draft.touch(0o600)
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as to:
                source.backup(to)
            draft.replace(copy)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as problem:
        cause = getattr(problem, "strerror", problem)
        raise BadInput(f"Cannot copy {path} to {copy}: {cause}.") from None
