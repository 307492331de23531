"""Places each area's label, plaque and counter slots."""

import math
from dataclasses import dataclass, field

import numpy as np

from .board import XY, MapError
from .chart import Chart
from .empire import title_course
from .gates import PASS_RADIUS, PORT_RADIUS
from .ink import LAND_FACE, SEA_FACE
from .room import CELL, Box, Room, scarce_edges
from .shapes import Array

LINE_HEIGHT = 1.05
LAND_SIZES, SEA_SIZES = (22, 20, 19, 18, 17), (30, 27, 24, 22)
# The first slots of every area are shared with nobody.
PRIVATE_SLOTS = 3
GAP = 3
# How far from its island a floating name may lie.
MOORING = 16
HARBOUR, ARROWHEAD = 10, 28


@dataclass(frozen=True)
class Label:
    box: Box
    size: int
    lines: list[str]


@dataclass
class Layout:
    labels: dict[str, Label] = field(default_factory=dict)
    plaques: dict[str, Box] = field(default_factory=dict)
    slots: dict[str, list[XY]] = field(default_factory=dict)


def lay_out(chart: Chart) -> Layout:
    return _Planner(chart).plan()


class _Planner:
    def __init__(self, chart: Chart) -> None:
        self.chart, self.board, self.pieces = chart, chart.board, chart.board.pieces
        self.layout = Layout(slots={name: list(a.slots) for name, a in self.board.areas.items()})
        self.plaque_sizes = self.board.plaques()
        self.unshared = [] if self.pieces.keys_share_slots else chart.keys
        edges = scarce_edges(chart)
        self.rooms = {name: Room(chart, name, edges) for name in chart.areas}
        self.ground = {name: self._ground(name) for name in chart.areas}
        left, top, width, height = self.board.cartouche.box
        self.furniture = [Box(left + width / 2, top + height / 2, width, height)]
        for strait in chart.straits:
            left, top, right, bottom = strait.buffer(6).bounds
            self.furniture.append(
                Box(strait.centroid.x, strait.centroid.y, right - left, bottom - top)
            )
        if self.board.legend:
            left, top, width, height = self.board.legend
            self.furniture.append(Box(left + width / 2, top + height / 2, width, height))
        for lane in chart.lanes:
            self.furniture += [Box(spot.x, spot.y, HARBOUR, HARBOUR) for spot in lane.harbours]
            if lane.spur:
                x, y = lane.course.coords[-1]
                self.furniture.append(Box(x, y, ARROWHEAD, ARROWHEAD))
        for gates, radius in ((chart.ports, PORT_RADIUS), (chart.passes, PASS_RADIUS)):
            self.furniture += [Box(g.spot.x, g.spot.y, 2 * radius, 2 * radius) for g in gates]
        for title in self.board.titles:
            letters = title_course(self.board, title).segmentize(title.size / 2).coords
            self.furniture += [Box(x, y, title.size, 0.8 * title.size) for x, y in letters]

    def plan(self) -> Layout:
        # Provinces before seas and the small before the large: they have the least choice.
        order = sorted(self.rooms, key=lambda n: (n in self.board.seas, self.chart.areas[n].area))
        for name, area in self.board.areas.items():
            if area.plaque:
                self.layout.plaques[name] = Box(*area.plaque, *self.plaque_sizes[name])
            if area.label:
                size, lines = area.size or self._sizes(name)[-1], area.lines or [name]
                box = Box(*area.label, *self._measure(name, lines, size))
                self._settle(name, Label(box, size, lines))
        for name in order:
            if name not in self.layout.labels:
                self._label(name)
            if name in self.chart.keys and name not in self.layout.plaques:
                self._plaque(name)
            self._slots(name, min(PRIVATE_SLOTS, self._wanted(name)))
        for name in order:
            if name in self.unshared:
                self._slots(name, self._wanted(name))
        for count in range(PRIVATE_SLOTS, max(map(self._wanted, order))):
            for name in order:
                self._slots(name, min(count + 1, self._wanted(name)))
        return self.layout

    def _wanted(self, name: str) -> int:
        return self.pieces.sea_slots if name in self.board.seas else self.pieces.province_slots

    def _sizes(self, name: str) -> tuple[int, ...]:
        if size := self.board.areas[name].size:
            return (size,)
        if name in self.board.seas:
            return SEA_SIZES
        return self.pieces.key_sizes if name in self.chart.keys else LAND_SIZES

    def _measure(self, name: str, lines: list[str], size: int) -> tuple[float, float]:
        face = SEA_FACE if name in self.board.seas else LAND_FACE
        return max(face.width(line, size) for line in lines), len(lines) * size * LINE_HEIGHT

    def _blocked(self, name: str, width: float, height: float, slots: list[XY]) -> Array:
        boxes = [label.box for label in self.layout.labels.values()]
        boxes += [*self.layout.plaques.values(), *self.furniture]
        boxes += [Box(*slot, self.pieces.counter, self.pieces.counter) for slot in slots]
        return self.rooms[name].blocked(boxes, width + 2 * GAP, height + 2 * GAP)

    def _all_slots(self) -> list[XY]:
        return [slot for slots in self.layout.slots.values() for slot in slots]

    def _hung(self, name: str, label: Box) -> Box | None:
        """The plaque that hangs from this label, on a board where the two read as one."""
        if not self.pieces.plaque_under_label or self.board.areas[name].plaque:
            return None
        if name not in self.plaque_sizes:
            return None
        width, height = self.plaque_sizes[name]
        drop = CELL * math.ceil(((label.height + height) / 2 + 1) / CELL)
        return Box(label.x, label.y + drop, width, height)

    def _settle(self, name: str, label: Label) -> None:
        self.layout.labels[name] = label
        if plaque := self._hung(name, label.box):
            self.layout.plaques[name] = plaque

    def _afloat(self, name: str) -> bool:
        return self.pieces.island_names_afloat and self.board.areas[name].halo

    def _misplaced(self, name: str, width: float, height: float) -> Array:
        """The share of a label or plaque that is off its area or, if it should float, on it."""
        room = self.rooms[name]
        ashore = room.share(room.own, width, height)
        return 2 * ashore if self._afloat(name) else 1 - ashore

    def _hung_cost(self, name: str, width: float, height: float) -> Array | float:
        """What its hanging plaque adds to the cost of a label on each cell."""
        room, plaque = self.rooms[name], self._hung(name, Box(0, 0, width, height))
        if not plaque:
            return 0
        size = (plaque.width, plaque.height)
        cost = 4 * self._misplaced(name, *size) + 12 * room.share(room.rival, *size)
        cost += 8 * room.hidden(*size) + self._blocked(name, *size, self._all_slots())
        rows = round(plaque.y / CELL)
        return np.pad(cost[rows:], ((0, rows), (0, 0)), constant_values=np.inf)

    def _label(self, name: str) -> None:
        """Picks the label that, with the counters it leaves room for, costs least."""
        room, sizes, words = self.rooms[name], self._sizes(name), name.split()
        breaks = [[" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words))]
        given = self.board.areas[name].lines
        ground, counter = self._slot_cost(name, PRIVATE_SLOTS), self.pieces.counter + 2 * GAP
        options = []
        for lines in [given] if given else [[name], *breaks]:
            for size in sizes:
                width, height = self._measure(name, lines, size)
                padded = (width + 8, height + 6)
                cost = 7 * self._misplaced(name, *padded) + 9 * room.share(room.rival, *padded)
                cost += 3 * room.hidden(*padded) + room.distance(room.heart) / 90
                cost += 0.17 * (sizes[0] - size)
                cost += self._blocked(name, width, height, self._all_slots())
                cost += self._hung_cost(name, width, height)
                if self._afloat(name):
                    cost[room.share(room.gap < MOORING, width, height) < 1e-6] = np.inf
                for price, place in room.choices(cost, 8, 12):
                    box = Box(*place, width, height)
                    left = ground + room.distance((box.x, box.y + 14)) / 70
                    left[room.near(box, counter, counter)] = np.inf
                    if plaque := self._hung(name, box):
                        left[room.near(plaque, counter, counter)] = np.inf
                    crowding, _ = self._cluster(name, left, self.layout.slots[name], PRIVATE_SLOTS)
                    options.append((price + 0.4 * crowding, Label(box, size, lines)))
        if not options:
            raise MapError(f"no room for the label of {name}: give it one in the board file")
        self._settle(name, min(options, key=lambda option: option[0])[1])

    def _plaque(self, name: str) -> None:
        room, label, size = self.rooms[name], self.layout.labels[name].box, self.plaque_sizes[name]
        cost = room.distance((label.x, label.y + (label.height + size[1]) / 2)) / 40
        cost += 12 * room.share(room.rival, *size) + 8 * room.hidden(*size)
        price, place = room.cheapest(cost + self._blocked(name, *size, self._all_slots()))
        if price == np.inf:
            raise MapError(f"no room for the plaque of {name}: give it one in the board file")
        self.layout.plaques[name] = Box(*place, *size)

    def _ground(self, name: str) -> Array:
        """How badly a counter on each cell would seem to belong to another area."""
        room, size = self.rooms[name], (self.pieces.counter, self.pieces.counter)
        cost = 4 * (1 - room.share(room.own, *size)) + 14 * room.share(room.rival, *size)
        cost += 4 * room.hidden(*size) + room.gap / 6
        return np.asarray(cost + 0.5 * (1 - room.share(room.depth > 8, *size)))

    def _slot_cost(self, name: str, count: int) -> Array:
        room, counter = self.rooms[name], self.pieces.counter
        private = [
            slot
            for other, slots in self.layout.slots.items()
            for slot in (slots if other in self.unshared else slots[:PRIVATE_SLOTS])
            if other != name
        ]
        cost = self.ground[name] + self._blocked(name, counter, counter, private)
        # Two late slots are seldom filled at once, so sharing beats straying abroad.
        shared = 2 if count > PRIVATE_SLOTS and name not in self.unshared else np.inf
        for other, slots in self.layout.slots.items():
            for slot in slots if other != name else ():
                cost[room.near(Box(*slot, counter, counter), counter + 2, counter + 2)] += shared
        return np.asarray(cost)

    def _cluster(
        self, name: str, cost: Array, given: list[XY], count: int
    ) -> tuple[float, list[XY]]:
        """Adds slots one at a time, liking rows and columns; earlier ones count for more."""
        room, pitch = self.rooms[name], self.pieces.pitch
        cost, slots, total = cost.copy(), list(given[:count]), 0.0
        for number in range(count):
            if number == len(slots):
                price, place = room.cheapest(cost)
                total += price * 0.75**number
                slots.append(place)
            x, y = slots[number]
            cost[room.near(Box(x, y, pitch, pitch), pitch, pitch)] = np.inf
            cost[room.near(Box(x, y, pitch, pitch), pitch + 12, pitch + 12)] -= 0.3
            for across, down, bonus in ((1, 0, 0.6), (-1, 0, 0.6), (0, 1, 0.4), (0, -1, 0.4)):
                cost[room.near(Box(x + across * pitch, y + down * pitch, 1, 1), 1, 1)] -= bonus
        return total, slots

    def _slots(self, name: str, count: int) -> None:
        room, given, label = self.rooms[name], self.layout.slots[name], self.layout.labels[name].box
        if len(given) >= count:
            return
        cost = self._slot_cost(name, count)
        if given:
            cost += room.distance(given[0]) / 70
            tries = [self._cluster(name, cost, given, count)]
        else:
            cost += room.distance((label.x, label.y + 14)) / 70
            tries = []
            for price, first in room.choices(np.where(room.depth > CELL, cost, np.inf), 30, 8):
                rest, slots = self._cluster(name, cost + room.distance(first) / 150, [first], count)
                tries.append((price + rest, slots))
        price, slots = min(tries, default=(np.inf, []))
        if price == np.inf:
            raise MapError(f"no room for {count} counters in {name}: move a label or plaque")
        self.layout.slots[name] = slots
