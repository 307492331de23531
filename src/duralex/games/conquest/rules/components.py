"""Chapter 1: pieces, money and dice."""

from collections.abc import Iterator
from functools import cached_property

from typing_extensions import override

from duralex.engine import Flaw, Rules, clause, flaw
from duralex.engine.counts import Counts, minus, plus
from duralex.engine.dice_pools import throw
from duralex.engine.files import read_table

from ..state import CAESAR, CITY, FIGHTERS, GENERAL, Player, State
from ..tables import DATA, Piece, Senator

COIN = 5


class Components(Rules[State]):
    state_type = State

    PIECES: dict[str, Piece] = read_table(DATA / "pieces.csv", Piece)
    SENATORS: dict[str, Senator] = read_table(DATA / "senators.csv", Senator)
    DIE_FACES: tuple[str, ...] = ("infantry", "infantry", "cavalry", "catapult", "galley", "blank")

    @cached_property
    @clause("C1.1", "Pieces and prices", table="PIECES")
    def prices(self) -> dict[str, int]:
        """Each player has the pieces in this table; the cities are shared by all. [source 6]
        The number of cavalry follows one report against another. [source 7]
        Infantry, cavalry and catapults cost what is shown. [source 3]
        So do generals, galleys and cities, and a Caesar is not for sale. Caesars and generals
        are officers. Infantry, cavalry and catapults are units. [reconstructed]
        """
        return {name: piece.cost for name, piece in self.PIECES.items() if piece.cost is not None}

    @clause("C1.2", "Stock")
    def stock(self, s: State, p: Player, kind: str) -> int:
        """A lost piece goes back to its stock. You can neither buy nor gain more pieces or
        senators than are left. Markers, talents and chaos never run out. The roads and
        fortifications in the box are not used. [reconstructed]
        """
        left = self.PIECES[kind].limit
        if kind == CITY:
            return left - len(s.cities)
        for force in p.forces.values():
            if kind in force:
                left -= force[kind]
        return left

    @clause("C1.3", "Money and victory points")
    def pay(self, p: Player, talents: int) -> None:
        """Talents come in fives and tens. [source 6]
        Nobody may spend more than he has. Victory points (VP) start at 0 and can fall below it.
        [reconstructed]
        """
        assert 0 <= talents <= p.talents
        p.talents -= talents

    def affordable(self, p: Player, price: int, on_offer: int) -> int:
        return min(on_offer, p.talents // price) if price else on_offer

    @clause("C1.4", "Battle dice")
    def throw(self, s: State, dice: int) -> tuple[str, ...]:
        """The faces of a battle die are {DIE_FACES}. [source 8]"""
        return tuple(throw(s, dice, self.DIE_FACES))

    @clause("C1.5", "Senators", table="SENATORS")
    def senator_votes(self, senators: tuple[str, ...]) -> int:
        """A senator card carries the votes shown. [source 2]
        The table gives how many there are of each. [reconstructed]
        """
        return sum([self.SENATORS[senator].votes for senator in senators])

    def add_pieces(self, p: Player, area: str, pieces: Counts) -> None:
        if force := plus(p.force(area), pieces):
            p.forces[area] = force

    def remove_pieces(self, p: Player, area: str, pieces: Counts) -> None:
        if force := minus(p.force(area), pieces):
            p.forces[area] = force
        else:
            p.forces.pop(area, None)

    def cheapest(self, pieces: Counts, number: int) -> dict[str, int]:
        """The `number` pieces that cost least to replace."""
        chosen = {}
        for kind in sorted(pieces, key=lambda kind: self.prices.get(kind, 0)):
            if taken := min(number, pieces[kind]):
                chosen[kind] = taken
                number -= taken
        return chosen

    def grant_pieces(self, s: State, p: Player, province: str, kind: str, number: int) -> None:
        pieces = {kind: min(number, self.stock(s, p, kind))}
        self.add_pieces(p, province, pieces)
        s.tell("{0:seat} places {1:counts} in {2}.", p.seat, pieces, province)

    def grant_talents(self, s: State, p: Player, talents: int) -> None:
        p.talents += talents
        s.tell("{0:seat} receives {1:#talent}.", p.seat, talents)

    def grant_markers(self, s: State, p: Player, province: str, number: int) -> None:
        p.markers = plus(p.markers, {province: number})
        s.tell("{0:seat} places {1:#marker} in {2}.", p.seat, number, province)

    @override
    def flaws(self, players: int) -> Iterator[Flaw]:
        yield from super().flaws(players)
        if set(self.PIECES) != {CAESAR, GENERAL, *FIGHTERS, CITY}:
            yield flaw("The table of pieces must keep its seven rows.", "PIECES")
            return
        if (self.PIECES[CAESAR].limit, self.PIECES[CAESAR].start) != (1, 1):
            yield flaw("Each player has exactly one Caesar.", "PIECES")
        if self.PIECES[CITY].start:
            yield flaw("Nobody can start with a city.", "PIECES")
        for piece in self.PIECES.values():
            if piece.start > piece.limit:
                yield flaw(
                    f"A player starts with {piece.start} {piece.name}, above the limit.", "PIECES"
                )
        for senator in self.SENATORS.values():
            if senator.start * players > senator.count:
                yield flaw(
                    f"There are too few {senator.name} senators for {players} players.", "PIECES"
                )
        if not set(FIGHTERS) <= set(self.DIE_FACES):
            yield flaw(
                f"For battles to end, the die needs a face for each of: {', '.join(FIGHTERS)}.",
                "PIECES",
            )
