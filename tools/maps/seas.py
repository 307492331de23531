"""Cuts the water into sea zones along the board file's zone lines."""

import shapely

from .board import Board, MapError
from .projection import Projection
from .shapes import Shape, Shapes, curve, lines, polygons

# A zone line may nick a bay as it comes ashore; water smaller than this is no sea of its own.
SMALLEST_SEA = 300


def divide(board: Board, projection: Projection, land: Shape) -> Shapes:
    """The water of each zone. Water that holds no anchor is off the map."""
    water = projection.inside_frame.difference(land)
    cuts = [curve(projection.to_board(course)) for course in board.zone_lines]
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
