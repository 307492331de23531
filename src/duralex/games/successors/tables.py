"""The rows of the game's data tables."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from duralex.engine import Count, Positive
from duralex.engine.events import word_counts

from .state import LAND

DATA = Path(__file__).parent / "data"

Face = Annotated[int, Meta(ge=1, le=6)]
"""A number that a die can show."""


class Unit(Struct, frozen=True):
    name: str
    per_colour: Count
    white: Count
    cost: Count
    mp: Positive
    hits_on: Face


class Area(Struct, frozen=True):
    name: str
    kind: Literal["province", "sea"]
    value: Count = 0
    shaded: bool = False
    port: bool = False
    infantry: bool = False
    cavalry: bool = False

    @property
    def symbols(self) -> list[str]:
        return [symbol for symbol in ("port", "infantry", "cavalry") if getattr(self, symbol)]


class Effect(Struct, frozen=True):
    """What an event and a chit have in common."""

    name: str
    title: str
    effect: str
    amount: Count = 0
    cavalry: Count = 0
    infantry: Count = 0
    elephant: Count = 0
    levy: Count = 0

    @property
    def units(self) -> dict[str, int]:
        return {kind: number for kind in LAND if (number := getattr(self, kind))}

    def cells(self) -> dict[str, object]:
        """What the effect's text is worded with."""
        return structs.asdict(self) | {"units": word_counts(self.units)}


class Chit(Effect, frozen=True):
    pass


class Event(Effect, frozen=True):
    province: str = ""
    first: str = ""
    second: str = ""
    """With `first`: an invasion's secondary targets, or the two Indias."""
