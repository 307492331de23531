"""V8.1 and V8.4: the goes of phase E."""

from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush
from typing import Final

from duralex.engine import Amounts, Barred, Choose, Positive, clause, step
from duralex.engine.auctions import PASS
from duralex.engine.menus import Action, because

from ..state import Counter, Player, State
from ..tables import Few
from .marching import Deed, Marching
from .names import sizes, taken, word_units

ACTIVATE: Final = "activate"
DUX_ORDER: Final = "dux order"

_NO_LEADER = Barred("V8.2", "None of your leaders can be activated again in this turn.")
_NO_DUX = Barred("V8.4", "You have given all your dux orders, or no unit can obey one.")
_NOT_FROM = because("V8.4", "You have no Roman unit in {} that can obey a dux order.")
_NOT_TO = because("V8.4", "No unit can reach {} within your dioceses and clear of the enemy.")


class Campaign(Marching):
    DUX_ORDERS: Few = 2
    DUX_UNITS: Positive = 2

    def goes(self) -> list[Deed]:
        """What a player can do with a go, other than pass."""
        return [
            Action(ACTIVATE, self.activate, self.bar_activation),
            Action(DUX_ORDER, self.dux_order, self.bar_dux_order),
        ]

    @cached_property
    def go_of(self) -> dict[str, Deed]:
        return {each.name: each for each in self.goes()}

    @clause("V8.1", "Goes")
    async def go(self, s: State, seat: int, passes: int) -> None:
        """In phase E the players take turns, until both pass in a row. With a go, a player
        activates a force, gives a dux order or passes. One who has passed may act again if the
        phase goes on. [reconstructed]
        """
        p, goes = s.players[seat], self.go_of
        self.end_lapsing_order(s, seat)
        bars = {name: each.bar and each.bar(s, p) for name, each in goes.items()}
        choice = await Choose(
            seat,
            "go",
            "It is your go." + " If you pass, the phase ends." * passes,
            [*[name for name in goes if not bars[name]], PASS],
            among=(ACTIVATE, DUX_ORDER),
            always=True,
            why=bars.get,
        )
        if choice != PASS:
            s.then(step(self.go, 1 - seat, 0))
            await goes[choice].perform(s, p)
            return
        s.tell("{0:seat} passes.", seat)
        if not passes:
            s.then(step(self.go, 1 - seat, 1))

    def bar_activation(self, s: State, p: Player) -> Barred | None:
        return None if self.ready_leaders(s, p.seat) else _NO_LEADER

    def obedient(self, s: State, zone: str, seat: int) -> list[Counter]:
        most = self.MOST_USES
        own = [c for c in s.at(zone) if c.seat == seat and c.pf and c.uses < most]
        return [c for c in own if not (c.people or c.inside)]

    def is_safe(self, s: State, zone: str, seat: int) -> bool:
        return self.controller(s, zone) == seat and self.is_free(s, zone, seat, "")

    def dux_zones(self, s: State, seat: int) -> Iterator[str]:
        ranges, most = self.ranges, self.MOST_USES
        for zone, stack in s.board.items():
            for c in stack:
                if c.seat == seat and c.pf and c.uses < most and not (c.people or c.inside):
                    range_ = ranges.get(c.name)
                    for end, cost in self.costs[zone].items():
                        within = cost <= self.FORCE_MP and (range_ is None or end in range_)
                        if within and self.is_safe(s, end, seat):
                            yield zone
                            break
                    else:
                        continue
                    break

    def bar_dux_order(self, s: State, p: Player) -> Barred | None:
        return (
            None if p.dux_orders < self.DUX_ORDERS and any(self.dux_zones(s, p.seat)) else _NO_DUX
        )

    def dux_reach(self, s: State, start: str, unit: Counter) -> dict[str, list[str]]:
        """The way to each zone that a unit can reach."""
        paths, queue = dict[str, list[str]](), [(0, [start])]
        while queue:
            spent, path = heappop(queue)
            if (zone := path[-1]) not in paths:
                paths[zone] = path
                for end, cost in self.costs[zone].items():
                    open_ = end not in paths and spent + cost <= self.FORCE_MP
                    if open_ and self.in_range(unit, end) and self.is_safe(s, end, unit.seat):
                        heappush(queue, (spent + cost, [*path, end]))
        del paths[start]
        return paths

    @clause("V8.4", "Dux orders")
    async def dux_order(self, s: State, p: Player) -> None:
        """Each player has {DUX_ORDERS} of these in a turn. Up to {DUX_UNITS} Roman units that are
        not besieged move from one zone without a leader. They have {FORCE_MP} MP and gain a use.
        They keep within their player's dioceses, never enter a zone with enemy units, and cannot be
        intercepted. [reconstructed]
        """
        seat, prompt = p.seat, "Which zone has the dux order?"
        start = await Choose(seat, "dux from", prompt, list(self.dux_zones(s, seat)), why=_NOT_FROM)
        troops = self.obedient(s, start, seat)
        kinds = {self.ranges.get(c.name): c for c in troops}
        reach = {range_: self.dux_reach(s, start, c) for range_, c in kinds.items()}
        paths = {end: path for each in reach.values() for end, path in each.items()}
        prompt = "Where do they go, from {0}?"
        end = await Choose(seat, "dux to", prompt, list(paths), facts=(start,), why=_NOT_TO)
        groups = self.groups([c for c in troops if end in reach[self.ranges.get(c.name)]])
        limits = {name: min(size, self.DUX_UNITS) for name, size in sizes(groups).items()}
        prompt, facts = "Which units go from {0} to {1}?", (start, end)
        picked = await Amounts(seat, "dux units", prompt, limits, 1, self.DUX_UNITS, facts=facts)
        going = self.use(s, start, taken(groups, picked))
        p.dux_orders += 1
        if s.log:
            s.tell("{0:seat} orders {1} {2:path}.", seat, word_units(going), paths[end])
        self.relocate(s, going, start, end)
        for zone in start, end:
            await self.drive_off_leaders(s, zone)
