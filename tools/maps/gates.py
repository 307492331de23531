"""Finds the spots where ports and mountain passes are marked."""

from dataclasses import dataclass

import shapely
from shapely import Point

from .board import Board, MapError
from .links import Links
from .projection import Projection
from .shapes import Shape, Shapes

PORT_RADIUS, PASS_RADIUS = 12, 14
PORT_REACH = 40
# A port lies mostly on the water, so as to leave the land to the counters.
OFFSHORE = 7


@dataclass(frozen=True)
class Gate:
    joins: tuple[str, str]
    spot: Point


def ports(board: Board, projection: Projection, areas: Shapes) -> list[Gate]:
    """Each port of the board file, moved to its own shore and clear of all other areas."""
    found = []
    for name, province in board.provinces.items():
        for sea, place in province.ports.items():
            mark = Point(projection.to_board([place])[0])
            window = mark.buffer(2 * PORT_REACH)
            near = {other: shape.intersection(window) for other, shape in areas.items()}
            thirds = [shape for other, shape in near.items() if other not in (name, sea)]
            berths: Shape = near[name].buffer(OFFSHORE).boundary.intersection(near[sea])
            berths = berths.difference(shapely.union_all(thirds).buffer(PORT_RADIUS + 2))
            if not berths.dwithin(mark, PORT_REACH):
                raise MapError(f"{name} has no clear shore on {sea} near its port {place}")
            found.append(Gate((name, sea), Point(shapely.shortest_line(berths, mark).coords[0])))
    return found


def passes(board: Board, links: Links) -> list[Gate]:
    """The middle of each border in passes.csv. One that is not drawn is a fault of the links."""
    found = []
    for row in board.rows("passes") if board.passes else ():
        joins = (row["one"], row["other"])
        if edge := links.get(frozenset(joins)):
            border = max(edge, key=lambda stretch: stretch.length)
            found.append(Gate(joins, border.interpolate(0.5, normalized=True)))
    return found
