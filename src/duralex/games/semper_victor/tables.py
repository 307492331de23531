"""The rows of the game's data tables."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from duralex.engine import Count, Positive
from duralex.engine.files import read_rows, read_table, read_text
from duralex.engine.spellings import Spellings

DATA = Path(__file__).parent / "data"

Few = Annotated[int, Meta(ge=0, le=20)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class Zone(Struct, frozen=True):
    name: str
    kind: Literal["province", "sea"]
    code: str = ""
    diocese: str = ""
    people: str = ""
    """Whose home it is, if it is outside the Empire."""
    terrain: Literal["clear", "rough", "desert"] = "clear"
    town: Literal["", "town", "capital"] = ""
    chief: bool = False
    great: bool = False
    """As hard to take as a capital, and worth as much."""


class UnitKind(Struct, frozen=True):
    name: str
    strength: Positive


class Garrison(Struct, frozen=True):
    """The Roman units that are set up in a zone."""

    name: str
    ripenses: Few = 0
    pseudo_comitatenses: Few = 0
    comitatenses: Few = 0


class People(Struct, frozen=True):
    name: str
    front: str
    units: Few
    strength: Positive
    command: Count
    tactics: Count
    activity: Few
    civilized: bool = False
    """A match for the Romans in battle and siege."""
    tactics_from: Count = 0
    """Before this year its king has 1 less."""


class Leader(Struct, frozen=True):
    name: str
    command: Count
    tactics: Count
    activity: Few
    religion: Literal["", "Christian", "sun cult"] = ""
    entry: Count = 0
    zone: str = ""
    test: Count = 0
    """The first year of his death tests."""


class NewLeader(Struct, frozen=True):
    name: str
    like: str
    entry: Count
    zone: str
    test: Count


class Stratagem(Struct, frozen=True):
    name: str
    count: Few
    phase: Literal["C", "D", "E", "F"]
    clause: str
    text: str


class Event(Struct, frozen=True):
    name: str
    effect: Literal["plague", "war", "persian war", "treaty", "storms", "harvest", "nothing"]


class Outcome(Struct, frozen=True):
    """A line of the battle table."""

    name: str
    up_to: Annotated[int, Meta(ge=-1000, le=1000)]
    attacker: Percent
    defender: Percent
    winner: Literal["attacker", "defender"]


Style = Literal["Augustus", "Caesar", "usurper Augustus", "usurper Caesar"]


class Side(Struct, frozen=True):
    dioceses: tuple[str, ...]
    leaders: dict[str, str]
    titles: dict[str, Style]
    stratagems: tuple[str, ...] = ()


class SetUp(Struct, frozen=True):
    first_year: Count
    last_year: Count
    first: Side
    second: Side
    constantinople: bool = False
    civil_war: bool = False
    wars: tuple[str, ...] = ()
    scheduled_wars: dict[str, Count] = {}


def read_set_up(scenario: str) -> SetUp:
    return msgspec.convert(tomllib.loads(read_text(DATA / f"scenarios/{scenario}.toml")), SetUp)


class Spelling(Struct, frozen=True):
    name: str
    others: tuple[str, ...] = ()


def spellings() -> Spellings:
    """The extension's spellings, and its way of naming a zone: 'Galliae #2', or 'Gal2'."""
    rows = read_rows(DATA / "spellings.csv", Spelling)
    names = {other: row.name for row in rows for other in (row.name, *row.others)}
    for zone in read_table(DATA / "areas.csv", Zone).values():
        if zone.diocese:
            names |= dict.fromkeys([zone.code, f"{zone.diocese} # {zone.code[-1]}"], zone.name)
    return Spellings(names, naming_players=("initiative", "primus"))
