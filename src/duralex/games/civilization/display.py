"""The table as the players see it."""

from collections import Counter as Multiset
from collections.abc import Iterator

from typing_extensions import override

from duralex.engine import total
from duralex.engine.events import listed
from duralex.engine.scene import Card, Counter, Figure, Item, Marking, Result, Status, Tally

from .printed import Printed
from .state import Player, State

HAND = "Hand"


def card_key(seat: int, name: str) -> str:
    return f"{HAND}/{seat}/{name}"


def icon_of(name: str) -> str:
    return name.lower().replace(" ", "-")


class Display(Printed):
    @override
    def scene(self, s: State) -> Iterator[Item]:
        yield Status("status", "Game over" if s.over else f"Turn {s.turn} \u00b7 {s.phase}")
        for p in s.players:
            yield from self.figures(p)
            yield from self.hand(p)
        for area in self.lands(s).adjacent:
            yield Marking(
                f"marking/{area}", area, str(self.limits[area]), listed(self.marks(area)), ()
            )
        for side in s.sides:
            seat = None if self.is_neutral(side) else side.seat
            ships = Multiset(ship.area for ship in side.ships)
            for kind, places in (
                ("token", side.tokens),
                ("city", Multiset(side.cities)),
                ("ship", ships),
            ):
                for area, n in places.items():
                    yield Counter(
                        f"{kind}/{side.seat}/{area}", area, seat, kind, n, (Tally(kind, n, kind),)
                    )
        if s.over:
            first = s.turn - len(s.players[0].scores) + 1
            yield Result(
                "result",
                tuple(self.winners(s)),
                tuple(p.seat for p in self.ranking(s)),
                tuple(str(turn) for turn in range(first, s.turn + 1)),
                tuple(p.scores for p in s.players),
            )

    def figures(self, p: Player) -> Iterator[Figure]:
        for label, value, number in (
            ("Score", total(self.score_of(p)), "31.1"),
            ("AST", p.space, "29.6"),
            ("Cities", len(p.cities), "24.1"),
            ("Stock", p.stock, "1.1"),
            ("Treasury", p.treasury, "1.1"),
            ("Cards", len(p.hand), "1.4"),
        ):
            yield Figure(f"{label}/{p.seat}", p.seat, label, str(value), number)

    def hand(self, p: Player) -> Iterator[Card]:
        for name, n in Multiset(p.hand).items():
            yield Card(
                card_key(p.seat, name),
                HAND,
                p.seat,
                name,
                "",
                icon_of(name),
                "",
                "4.5",
                count=n,
                only=(p.seat,),
            )
