"""Cuts the water into sea zones along the board file's zone lines."""

from itertools import combinations

import numpy as np
import shapely

from .board import XY, Board, LonLat, MapError
from .projection import Projection
from .shapes import Shape, Shapes, curve, lines, polygons, shared_edge

# A zone line may nick a bay as it comes ashore; water smaller than this is no sea of its own.
SMALLEST_SEA = 300
CORNER_REACH, CORNER_RADIUS = 40, 2

# An open sea keeps this clear of scenery, and has no arm narrower than twice its bend.
ISLET_BERTH, BEND = 9, 22

Corners = dict[LonLat, XY]


def corners(board: Board, projection: Projection, lands: Shapes, land: Shape) -> Corners:
    """For each corner of the board file, the spot nearby where a land border meets the shore."""
    found = {}
    for place in board.corners:
        mark = shapely.Point(projection.to_board([place])[0])
        near = [shape for shape in lands.values() if shape.dwithin(mark, CORNER_REACH)]
        borders = [line for pair in combinations(near, 2) for line in shared_edge(*pair)]
        ends = [shapely.Point(border.coords[end]) for border in borders for end in (0, -1)]
        ashore = [
            end for end in ends if end.dwithin(mark, CORNER_REACH) and end.dwithin(land.boundary, 1)
        ]
        if not ashore:
            raise MapError(f"no border between provinces meets the shore near the corner {place}")
        spot = min(ashore, key=mark.distance)
        found[place] = (spot.x, spot.y)
    return found


def no_zone(corners: Corners) -> Shape:
    """A speck at each corner is no zone's, so that areas which lie crosswise do not touch."""
    return shapely.MultiPoint(list(corners.values())).buffer(CORNER_RADIUS, quad_segs=2)


def beyond_coastal_water(board: Board, projection: Projection, land: Shape, lands: Shapes) -> Shape:
    """The water that is left for open seas, with its outline rounded."""
    belt: Shape = shapely.union_all(list(lands.values())).simplify(1).buffer(board.coastal_water)
    belt = belt.union(land.simplify(1).buffer(ISLET_BERTH))
    for shoal in board.shoals:
        belt = belt.union(curve(projection.to_board(shoal.course)).buffer(shoal.width / 2))
    deep = projection.sheet.buffer(4 * BEND).difference(belt).buffer(-BEND).buffer(BEND)
    return deep.simplify(0.2).intersection(projection.inside_frame)


def divide(board: Board, projection: Projection, water: Shape, corners: Corners) -> Shapes:
    """The water of each zone. Water that holds no anchor belongs to none."""
    if corners:
        water = water.difference(no_zone(corners))
    cuts = [
        curve(np.array([corners.get(place) or projection.to_board([place])[0] for place in course]))
        for course in board.zone_lines
    ]
    noded = shapely.union_all([water.boundary, *cuts])
    faces = [
        face
        for face in polygons(shapely.polygonize(lines(noded)))
        if water.contains(face.point_on_surface())
    ]
    owners: dict[int, str] = {}
    for name, zone in board.seas.items():
        for place, (x, y) in zip(zone.anchors, projection.to_board(zone.anchors), strict=True):
            found = [n for n, face in enumerate(faces) if shapely.contains_xy(face, x, y)]
            if not found:
                raise MapError(f"{name}: anchor {place} is not on the sheet's water")
            if (other := owners.setdefault(found[0], name)) != name:
                raise MapError(f"no zone line parts {name} from {other}: end each one on land")
    anchored = dict(owners)
    for number, face in enumerate(faces):
        if number not in owners and face.area < SMALLEST_SEA:
            edges = {n: face.intersection(faces[n]).length for n in anchored}
            if edges[longest := max(edges, key=edges.__getitem__)]:
                owners[number] = anchored[longest]
    return {
        name: shapely.union_all([faces[n] for n, owner in owners.items() if owner == name])
        for name in board.seas
    }
