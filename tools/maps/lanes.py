"""Routes the ships' lanes from harbour to harbour, and the spurs from harbour to open sea."""

from dataclasses import dataclass

import numpy as np
import shapely
from scipy import ndimage, sparse
from shapely import LineString, Point

from .board import Board, MapError
from .grid import Grid
from .projection import Projection
from .shapes import Array, Shape, Shapes
from .walk import network

CELL = 2
HARBOUR_REACH = 40
# How far a lane may swing outside the box round its two ends.
SWING = 150
HARBOUR_BERTH, ARROW_BERTH, LANE_BERTH = 24, 18, 7
# An arrow that ended nearer to a second sea might point to either.
SEA_BERTH = 30


@dataclass(frozen=True)
class Lane:
    joins: tuple[str, str]
    course: LineString
    spur: bool
    """True if the course ends on an open sea; it always starts at a harbour."""

    @property
    def harbours(self) -> list[Point]:
        return [Point(self.course.coords[end]) for end in ((0,) if self.spur else (0, -1))]


def route(board: Board, projection: Projection, land: Shape, areas: Shapes) -> list[Lane]:
    """A lane for each link that no outline shows."""
    pairs = [
        (row["other"], row["one"]) if row["one"] in board.seas else (row["one"], row["other"])
        for row in board.rows("borders")
        if row["kind"] in board.lane_kinds
    ]
    if not pairs:
        return []
    pilot = _Pilot(board, projection, land, areas)
    # Short lanes first: they have the least choice.
    pairs.sort(key=lambda pair: pilot.ends(pair[0]).distance(pilot.ends(pair[1])))
    return [pilot.lane(*pair) for pair in pairs]


def _harbours(board: Board, projection: Projection, land: Shape, areas: Shapes) -> Shapes:
    """Each province's harbours, moved to the nearest spot of its shore."""
    found: Shapes = {}
    coast = land.boundary.buffer(0.2, quad_segs=1)
    for name, province in board.provinces.items():
        if not province.harbours:
            continue
        shore, spots = areas[name].boundary.intersection(coast), []
        for place in province.harbours:
            mark = Point(projection.to_board([place])[0])
            if not shore.dwithin(mark, HARBOUR_REACH):
                raise MapError(f"{name} has no shore near its harbour {place}")
            spots.append(shapely.shortest_line(shore, mark).coords[0])
        found[name] = shapely.MultiPoint(spots)
    return found


class _Pilot:
    def __init__(self, board: Board, projection: Projection, land: Shape, areas: Shapes) -> None:
        self.grid = Grid(board.view, CELL)
        rims = {name: areas[name].simplify(1).buffer(SEA_BERTH) for name in board.seas}
        self.seas = {
            name: areas[name].difference(shapely.union_all([rims[n] for n in rims if n != name]))
            for name in board.seas
        }
        self.harbours = _harbours(board, projection, land, areas)
        self.offshore = ndimage.distance_transform_edt(~self.grid.mask(land)) * CELL
        self.wet = self.offshore > CELL
        deep = self.grid.mask(shapely.union_all([areas[name] for name in board.seas]).buffer(5))
        self.cost = 1 + 9 * np.exp(-self.offshore / 8)
        self.cost += 0.9 * ndimage.gaussian_filter(deep * 1.0, 2)

    def ends(self, name: str) -> Shape:
        if name in self.seas:
            return self.seas[name]
        if name not in self.harbours:
            raise MapError(f"{name} has a link by water: give it `harbours` in the board file")
        return self.harbours[name]

    def lane(self, one: str, other: str) -> Lane:
        spur, starts, goals = other in self.seas, self.ends(one), self.ends(other)
        span = shapely.shortest_line(starts, goals) if spur else goals
        bounds = np.reshape(starts.union(span).buffer(SWING).bounds, (2, 2))
        rows, columns = self.grid.index(bounds)
        window = np.s_[rows[0] : rows[1], columns[0] : columns[1]]
        wet = self.wet[window]
        cells = (np.argwhere(wet)[:, ::-1] + [columns[0], rows[0]] + 0.5) * CELL
        # A lane that brushed a third harbour would seem to call there.
        thirds = [spots for name, spots in self.harbours.items() if name not in (one, other)]
        brushed = self.grid.mask(shapely.union_all(thirds).buffer(HARBOUR_BERTH))
        graph, _ = network(self.cost[window] + 12 * brushed[window], wet)
        costs, before, _ = sparse.csgraph.dijkstra(
            graph, False, _moorings(cells, starts), return_predecessors=True, min_only=True
        )
        ends = np.nonzero(shapely.contains_xy(goals, cells))[0] if spur else _moorings(cells, goals)
        if not np.isfinite(costs[ends]).any():
            raise MapError(f"no water leads from {one} to {other}: move a harbour or cut a channel")
        walk = [ends[np.argmin(costs[ends])]]
        while before[walk[-1]] >= 0:
            walk.append(before[walk[-1]])
        points = cells[walk[::-1]]
        first = shapely.shortest_line(starts, Point(points[0])).coords[0]
        last = shapely.shortest_line(goals, Point(points[-1])).coords[0]
        course = self._fair(LineString([first, *points, last]))
        self.cost += 2.5 * self.grid.mask(course, 2 * LANE_BERTH)
        if spur:
            self.cost += 12 * self.grid.mask(Point(last).buffer(ARROW_BERTH))
        return Lane((one, other), course, spur)

    def _fair(self, walk: LineString) -> LineString:
        """Smooths away the raster's steps, the more where there is sea room; the ends stay."""
        along = np.linspace(0, walk.length, int(walk.length / CELL) + 2)
        points = shapely.get_coordinates(shapely.line_interpolate_point(walk, along))
        room = np.clip((self.offshore[self.grid.index(points)] - 14) / 24, 0, 1)
        room = ndimage.gaussian_filter1d(room, 8)[:, None]
        points = (1 - room) * _smooth(points, 3.5) + room * _smooth(points, 22)
        points[[0, -1]] = walk.coords[0], walk.coords[-1]
        return LineString(shapely.get_coordinates(LineString(points).simplify(0.15)))


def _moorings(cells: Array, harbours: Shape) -> Array:
    """The cell of water nearest to each harbour."""
    spots = shapely.get_coordinates(harbours)
    return np.array([np.argmin(np.hypot(*(cells - spot).T)) for spot in spots])


def _smooth(points: Array, blur: float) -> Array:
    pad = int(4 * blur) + 1
    mirrored = np.pad(points, ((pad, pad), (0, 0)), mode="reflect", reflect_type="odd")
    return np.asarray(ndimage.gaussian_filter1d(mirrored, blur, axis=0)[pad:-pad])
