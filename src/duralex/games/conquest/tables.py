"""The rows of the game's data tables."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from duralex.engine import Count, Positive

DATA = Path(__file__).parent / "data"


class Piece(Struct, frozen=True):
    name: str
    limit: Count
    cost: Count | None = None
    start: Count = 0


class Senator(Struct, frozen=True):
    name: str
    votes: Positive
    count: Count
    start: Count


class Area(Struct, frozen=True):
    name: str
    kind: Literal["province", "sea"]
    first: Count = 0
    second: Count = 0
    third: Count = 0
    tokens: Count = 0

    @property
    def vp_by_place(self) -> tuple[int, int, int]:
        return self.first, self.second, self.third


class ConquestCard(Struct, frozen=True):
    name: str
    count: Count
    cost: Count
    type: Literal["lasting", "multi-use", "one-shot", "diplomacy"]
    effect: str
    amount: Count = 0
    piece: Literal["infantry", "cavalry", "catapult"] = "infantry"
    region: tuple[str, ...] = ()


class Menace(Struct, frozen=True):
    """A Menace at the Gates card, named after its province."""

    name: str
    infantry: Count
    cavalry: Count
    vp: Count

    @property
    def barbarians(self) -> dict[str, int]:
        horde = {"infantry": self.infantry, "cavalry": self.cavalry}
        return {kind: number for kind, number in horde.items() if number}


class SenateVote(Struct, frozen=True):
    name: str
    prize: Literal["markers", "vp", "infantry", "talents"]
    amount: Count
    province: str = ""
    """Where the prize goes. If none is named, the winner chooses."""
