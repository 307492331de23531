"""The house rules that a server keeps for new games. A game that uses some has its own copy."""

import secrets
import time

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from duralex.engine.errors import BadInput
from duralex.engine.house_rules import HouseRules

from .database import Database, as_json, sql_table
from .limits import TooMuch

MOST_HOUSE_RULES = 200

_KEPT = sql_table("house_rules", "id updated game title rules")


class NoSuchHouseRules(BadInput):
    def __init__(self) -> None:
        super().__init__("There are no such house rules here. They may have been deleted.")


class Filed(Struct, frozen=True):
    id: str
    updated: float
    game: str
    title: str


class Binder:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, house: HouseRules) -> str:
        """Their id, which cannot be guessed."""
        row = {"id": (house_id := secrets.token_hex(8)), **_row(house)}
        with self._database.writing() as db:
            count = db.execute(sa.select(sa.func.count()).select_from(_KEPT)).scalar_one()
            if count >= MOST_HOUSE_RULES:
                raise TooMuch(
                    f"A server keeps at most {MOST_HOUSE_RULES} house rules. Delete some."
                )
            db.execute(_KEPT.insert().values(row))
        return house_id

    def replace(self, house_id: str, house: HouseRules) -> None:
        with self._database.writing() as db:
            if not db.execute(
                _KEPT.update().where(_KEPT.c.id == house_id).values(_row(house))
            ).rowcount:
                raise NoSuchHouseRules

    def get(self, house_id: str) -> HouseRules:
        with self._database.reading() as db:
            if (
                stored := db.scalar(sa.select(_KEPT.c.rules).where(_KEPT.c.id == house_id))
            ) is None:
                raise NoSuchHouseRules
            return msgspec.json.decode(stored, type=HouseRules)

    def listed(self) -> list[Filed]:
        """The latest first."""
        query = sa.select(_KEPT.c.id, _KEPT.c.updated, _KEPT.c.game, _KEPT.c.title)
        with self._database.reading() as db:
            return [Filed(*row) for row in db.execute(query.order_by(_KEPT.c.updated.desc()))]

    def delete(self, house_id: str) -> None:
        with self._database.writing() as db:
            if not db.execute(_KEPT.delete().where(_KEPT.c.id == house_id)).rowcount:
                raise NoSuchHouseRules


def _row(house: HouseRules) -> dict[str, object]:
    return {
        "updated": time.time(),
        "game": house.game,
        "title": house.title,
        "rules": as_json(house),
    }
