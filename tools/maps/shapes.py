"""Small vector helpers."""

from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

Array = NDArray[Any]
Shape: TypeAlias = BaseGeometry
Shapes = dict[str, Shape]

# Edges closer than this are one edge: it absorbs rounding, and is far less than any channel.
TOUCH = 0.15


def polygons(shape: Shape) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def lines(shape: Shape) -> list[LineString]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, LineString) and not part.is_empty]


def rings(shape: Shape) -> list[Array]:
    return [
        shapely.get_coordinates(ring)
        for polygon in polygons(shape)
        for ring in (polygon.exterior, *polygon.interiors)
    ]


def shared_edge(one: Shape, other: Shape) -> list[LineString]:
    """The unbroken stretches of one's outline that run along the other."""
    if not shapely.dwithin(one, other, TOUCH):
        return []
    near = other.intersection(one.envelope.buffer(1)).buffer(TOUCH, quad_segs=1)
    pieces = lines(one.boundary.intersection(near))
    return lines(shapely.line_merge(shapely.MultiLineString(pieces)))


def round_corners(ring: Array) -> Array:
    """Two rounds of Chaikin's corner cutting on a closed ring."""
    points = ring[:-1]
    for _ in range(2):
        ahead = np.roll(points, -1, axis=0)
        cuts = [0.75 * points + 0.25 * ahead, 0.25 * points + 0.75 * ahead]
        points = np.stack(cuts, axis=1).reshape(-1, 2)
    return points


def curve(points: Array) -> LineString:
    """A smooth line through the points."""
    along = np.cumsum([0.0, *(np.hypot(*(b - a)) for a, b in pairwise(points))])
    spline = CubicSpline(along, points, bc_type="natural")
    steps = np.linspace(0, along[-1], int(along[-1] / 8) + 2)
    # The spline misses its last point by a rounding error, and lines that end together must meet.
    return LineString([*spline(steps[:-1]), points[-1]])
