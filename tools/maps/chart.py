"""The board's shapes, ready to be painted and laid out."""

from dataclasses import dataclass

import shapely
from shapely import LineString

from . import gates, lanes, links, provinces, seas
from .board import Board
from .projection import Projection
from .shapes import Array, Shape, Shapes, polygons
from .terrain import Terrain, survey

HALO = 13


@dataclass(frozen=True)
class Chart:
    board: Board
    projection: Projection
    terrain: Terrain
    areas: Shapes
    halos: Shapes
    links: links.Links
    straits: list[LineString]
    lanes: list[lanes.Lane]
    ports: list[gates.Gate]
    passes: list[gates.Gate]
    corners: Shape
    keys: list[str]


def draw_up(board: Board) -> Chart:
    projection = Projection(board.view)
    terrain = survey(board.geography, projection)
    lands = provinces.divide(board, projection, terrain)
    corners = seas.corners(board, projection, lands, terrain.land)
    if board.coastal_water:
        water = seas.beyond_coastal_water(board, projection, terrain.land, lands)
    else:
        water = projection.inside_frame.difference(terrain.land)
    areas = lands | seas.divide(board, projection, water, corners)
    drawn = links.drawn(areas)
    return Chart(
        board=board,
        projection=projection,
        terrain=terrain,
        areas=areas,
        halos={
            name: _halo(name, lands, projection.to_board(province.anchors))
            for name, province in board.provinces.items()
            if province.halo
        },
        links=drawn,
        straits=[LineString(projection.to_board(strait.ends)) for strait in board.straits],
        lanes=lanes.route(board, projection, terrain.land, areas),
        ports=gates.ports(board, projection, areas),
        passes=gates.passes(board, drawn),
        corners=seas.no_zone(corners),
        keys=list(board.plaques()),
    )


def _halo(name: str, lands: Shapes, anchors: Array) -> shapely.Polygon:
    """A larger click target round the anchored islands, kept off the neighbours."""
    marks = shapely.MultiPoint(anchors)
    islands = [island for island in polygons(lands[name]) if island.intersects(marks)]
    halo = shapely.MultiPolygon(islands).convex_hull.buffer(HALO)
    near = [land for other, land in lands.items() if other != name and land.intersects(halo)]
    clear = halo.difference(shapely.union_all(near).buffer(3)).simplify(0.3)
    return max(polygons(clear), key=lambda part: part.area)
