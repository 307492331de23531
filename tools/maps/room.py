"""Scores every place that a box might stand on the board."""

from dataclasses import dataclass

import numpy as np
import shapely
from scipy import ndimage

from .board import XY
from .chart import Chart
from .grid import Grid
from .links import span
from .projection import FRAME
from .shapes import Array

CELL = 2
REACH = 170
SHORT_LINK = 90
LANE_WEIGHT = 3


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> XY:
        return self.x, self.y


def scarce_edges(chart: Chart) -> Array:
    """For each cell, its share of a link: short links are the easiest to hide."""
    grid = Grid(chart.board.view, CELL)
    shares = np.zeros(grid.size)
    for edge in chart.links.values():
        points = shapely.get_coordinates(shapely.MultiLineString(edge).segmentize(1))
        np.add.at(shares, grid.index(points), min(1, SHORT_LINK / span(edge)) / len(points))
    for lane in chart.lanes:
        along = np.arange(0, lane.course.length)
        points = shapely.get_coordinates(shapely.line_interpolate_point(lane.course, along))
        np.add.at(shares, grid.index(points), LANE_WEIGHT / min(len(points), SHORT_LINK))
    return shares


class Room:
    """The cells in and round one area. Methods give a number for a box centred on each."""

    def __init__(self, chart: Chart, name: str, edges: Array) -> None:
        grid, shape = Grid(chart.board.view, CELL), chart.areas[name]
        bounds = np.reshape(shape.bounds, (2, 2)) + np.array([[-REACH], [REACH]])
        rows, columns = grid.index(bounds)
        window = np.s_[rows[0] : rows[1], columns[0] : columns[1]]
        self.view = chart.board.view
        self.x = np.arange(*columns) * float(CELL)
        self.y = np.arange(*rows) * float(CELL)
        self.own = grid.mask(shape)[window]
        self.edges = edges[window]
        on_land = name in chart.board.provinces
        rivals = chart.board.provinces if on_land else chart.board.seas
        others = [chart.areas[other] for other in rivals if other != name]
        self.rival = grid.mask(shapely.GeometryCollection(others))[window]
        self.depth = ndimage.distance_transform_edt(self.own) * CELL
        self.gap = ndimage.distance_transform_edt(~self.own) * CELL
        x, y = chart.projection.to_board(chart.board.areas[name].anchors[:1])[0]
        self.heart: XY = (x, y)

    def share(self, cells: Array, width: float, height: float) -> Array:
        size = (round(height / CELL), round(width / CELL))
        return np.asarray(ndimage.uniform_filter(cells.astype(float), size, mode="constant"))

    def hidden(self, width: float, height: float) -> Array:
        """How much of the links a box would hide."""
        return self.share(self.edges, width, height) * width * height / CELL**2

    def distance(self, point: XY) -> Array:
        return np.asarray(np.hypot(self.x - point[0], (self.y - point[1])[:, None]))

    def near(self, box: Box, width: float, height: float) -> tuple[slice, slice]:
        """The cells where a box of this size would overlap the other."""

        def within(axis: Array, middle: float, reach: float) -> slice:
            first = np.searchsorted(axis, middle - reach, "right")
            return slice(int(first), int(np.searchsorted(axis, middle + reach, "left")))

        across, down = (box.width + width) / 2, (box.height + height) / 2
        return within(self.y, box.y, down), within(self.x, box.x, across)

    def blocked(self, boxes: list[Box], width: float, height: float) -> Array:
        """Infinite where a box would cover one of these or the frame, else nought."""
        cost = np.full(self.own.shape, np.inf)
        view = self.view
        inside = Box(
            view.width / 2, view.height / 2, view.width - 2 * FRAME, view.height - 2 * FRAME
        )
        cost[self.near(inside, -width, -height)] = 0
        for box in boxes:
            cost[self.near(box, width, height)] = np.inf
        return cost

    def cheapest(self, cost: Array) -> tuple[float, XY]:
        row, column = np.unravel_index(np.argmin(cost), cost.shape)
        return float(cost[row, column]), (float(self.x[column]), float(self.y[row]))

    def choices(self, cost: Array, count: int, apart: float) -> list[tuple[float, XY]]:
        """The cheapest few places that are not all the same place."""
        cost, found = cost.copy(), []
        for _ in range(count):
            price, place = self.cheapest(cost)
            if price == np.inf:
                break
            found.append((price, place))
            cost[self.near(Box(*place, apart, apart), apart, apart)] = np.inf
        return found
