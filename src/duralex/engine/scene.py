"""The items that a game lays before its players. The page knows these and no game."""

from msgspec import Struct

from .events import Event, Seen


class Keyed(Seen, frozen=True, tag_field="item", tag=str.lower):
    key: str


class Tally(Struct, frozen=True, omit_defaults=True):
    """A number of something, perhaps a seat's."""

    icon: str
    count: int
    name: str
    seat: int | None = None


class Counter(Keyed, frozen=True):
    """All of one owner's pieces in an area. Neutral ones have no seat."""

    area: str
    seat: int | None
    icon: str
    count: int
    contents: tuple[Tally, ...]
    owner: str = ""


class Plaque(Keyed, frozen=True):
    """What an area is worth, and who has a stake in it."""

    area: str
    text: str
    hint: str
    features: tuple[Tally, ...]
    stakes: tuple[Tally, ...]


class Marking(Keyed, frozen=True):
    """What is printed on an area, and who controls it."""

    area: str
    text: str
    """Its value, in a character or two."""
    hint: str
    symbols: tuple[Tally, ...]
    hatched: bool = False
    """Hard going."""
    seat: int | None = None
    flag: Tally | None = None
    """A seat's home marker."""


class Card(Keyed, frozen=True):
    """Cards of one name in a row, which is a seat's or, with no seat, the table's."""

    row: str
    seat: int | None
    title: str
    text: str
    icon: str
    kind: str
    clause: str
    corner: str = ""
    count: int = 1
    spent: bool = False


class Figure(Keyed, frozen=True):
    """One cell of the scoreboard. A minor figure is shown only in a seat's details."""

    seat: int
    label: str
    value: str
    clause: str
    minor: bool = False


class Threshold(Struct, frozen=True):
    at: int
    label: str
    clause: str


class Track(Keyed, frozen=True):
    title: str
    length: int
    positions: tuple[int, ...]
    thresholds: tuple[Threshold, ...] = ()


class Status(Keyed, frozen=True):
    """Where the game stands, in a few words."""

    text: str


class Panel(Keyed, frozen=True):
    """Something under way, such as a battle or a vote."""

    title: str
    lines: tuple[Event, ...]
    area: str = ""


class Result(Keyed, frozen=True):
    """The final standings: `scores` has a row for each seat and a column for each period."""

    winners: tuple[int, ...]
    ranking: tuple[int, ...]
    periods: tuple[str, ...]
    scores: tuple[tuple[int, ...], ...]
    note: str = ""


Item = Counter | Plaque | Marking | Card | Figure | Track | Status | Panel | Result


class Offer(Struct, omit_defaults=True):
    """How one option, or one thing to take an amount of, is put to a player."""

    value: str | int
    label: str
    hint: str = ""
    icon: str = ""
    area: str = ""
    """The area to click for it."""
    card: str = ""
    """The key of the card to click for it."""
    proposed: int = 0
    """The amount to start from."""
