"""Grows provinces from their anchors, so that borders settle on rivers and ridges."""

import numpy as np
import shapely
from scipy import ndimage, sparse
from shapely import LineString, Polygon

from .board import Board, MapError
from .grid import Grid
from .projection import Projection
from .shapes import Array, Shape, Shapes, curve, lines, polygons
from .terrain import Terrain, heights
from .walk import network

OFF_MAP = ""
RIVER_TOLL, FRONTIER_TOLL, BARRIER_TOLL = 4, 22, 200


def divide(board: Board, projection: Projection, terrain: Terrain) -> Shapes:
    """The land of each province."""
    grid = Grid(board.view, 2)
    places = {name: area.anchors for name, area in board.provinces.items()}
    places[OFF_MAP] = board.off_map
    anchors = {name: projection.to_board(each) for name, each in places.items()}
    dry = grid.mask(terrain.land)
    adrift = []
    for name, points in anchors.items():
        good = shapely.contains_xy(terrain.land, *points.T) & dry[grid.index(points)]
        adrift += [f"{name or 'off_map'} {places[name][n]}" for n in np.nonzero(~good)[0]]
    if adrift:
        raise MapError(f"these anchors are not on the sheet's land: {', '.join(adrift)}")
    owners = _grow(_cost(board, grid, projection, terrain), dry, grid, list(anchors.values()))
    arcs = [_soften(arc) for arc in _trace(owners, grid)]
    noded = shapely.union_all([*arcs, projection.sheet.boundary])
    faces = polygons(shapely.polygonize(lines(noded)))
    names = list(anchors)
    claims = [
        (names[owners[grid.index(shapely.get_coordinates(face.point_on_surface()))][0]], face)
        for face in faces
    ]
    land = terrain.land
    if board.geography.scenic_islets:
        marks = shapely.MultiPoint(np.vstack(list(anchors.values())))
        land = shapely.MultiPolygon([part for part in polygons(land) if part.intersects(marks)])
    held = _clip(claims, land, anchors)
    return {name: held[name].intersection(projection.inside_frame) for name in board.provinces}


def _cost(board: Board, grid: Grid, projection: Projection, terrain: Terrain) -> Array:
    rough = np.exp(0.3 * grid.noise(board.seed, 10) + 0.25 * grid.noise(board.seed, 4))
    cost = rough * (1 + np.clip((heights(grid, projection) - 600) / 900, 0, 2))
    for toll, rivers in (
        (RIVER_TOLL, board.geography.rivers),
        (FRONTIER_TOLL, board.geography.frontier_rivers),
    ):
        cost += toll * grid.mask(shapely.union_all([terrain.rivers[name] for name in rivers]), 4.5)
    # Barriers waver, or they would look ruled beside the grown borders.
    waver = np.dstack([3 * grid.noise(board.seed + axis, 9) for axis in (1, 2)])
    barriers = shapely.transform(
        shapely.MultiLineString([curve(projection.to_board(line)) for line in board.barriers]),
        lambda points: points + waver[grid.index(points)],
    )
    return np.asarray(cost + BARRIER_TOLL * grid.mask(barriers, 4.5))


def _grow(cost: Array, dry: Array, grid: Grid, anchors: list[Array]) -> Array:
    """For each cell, the number of the owner whose anchor is the cheapest walk away."""
    graph, node = network(cost, dry)
    seeded = np.full(graph.shape[0], -1)
    for number, points in enumerate(anchors):
        seeded[node[grid.index(points)]] = number
    _, _, source = sparse.csgraph.dijkstra(
        graph, False, np.nonzero(seeded >= 0)[0], return_predecessors=True, min_only=True
    )
    owners = np.full(grid.size, -1)
    owners[dry] = np.where(source >= 0, seeded[source.clip(0)], -1)
    _, nearest = ndimage.distance_transform_edt(owners < 0, return_indices=True)
    return np.asarray(owners[tuple(nearest)])


def _trace(owners: Array, grid: Grid) -> list[LineString]:
    """The borders between cells, as arcs from junction to junction."""
    y, x = np.nonzero(owners[:, 1:] != owners[:, :-1])
    upright = np.column_stack([x + 1, y, x + 1, y + 1])
    y, x = np.nonzero(owners[1:] != owners[:-1])
    level = np.column_stack([x, y + 1, x + 1, y + 1])
    edges = np.vstack([upright, level]).reshape(-1, 2, 2) * float(grid.cell)
    return lines(shapely.line_merge(shapely.MultiLineString(list(edges))))


def _soften(arc: LineString) -> Shape:
    """Smooths an arc once for both its sides; its ends stay, so junctions hold."""
    points = shapely.get_coordinates(arc)
    pad = 8
    mirrored = np.pad(points, ((pad, pad), (0, 0)), mode="reflect", reflect_type="odd")
    smooth = ndimage.gaussian_filter1d(mirrored, 1.8, axis=0)[pad:-pad]
    smooth[[0, -1]] = points[[0, -1]]
    return LineString(smooth).simplify(0.15)


def _clip(claims: list[tuple[str, Polygon]], land: Shape, anchors: dict[str, Array]) -> Shapes:
    """Cuts the claims to the coast, leaving no islet divided and no scrap astray."""
    marks = {name: shapely.MultiPoint(points) for name, points in anchors.items()}
    held: dict[str, list[Polygon]] = {name: [] for name in anchors}
    for island in polygons(land):
        pieces = [
            (name, piece)
            for name, face in claims
            if face.intersects(island)
            for piece in polygons(face.intersection(island))
        ]
        settled = [(name, piece) for name, piece in pieces if piece.intersects(marks[name])]
        if len({name for name, _ in settled}) < 2:
            owner, _ = max(settled or pieces, key=lambda each: each[1].area)
            held[owner].append(island)
            continue
        for name, piece in pieces:
            if not piece.intersects(marks[name]):
                rim = piece.buffer(0.5)
                name, _ = max(settled, key=lambda each: each[1].intersection(rim).area)
            held[name].append(piece)
    return {name: shapely.union_all(pieces, grid_size=0.01) for name, pieces in held.items()}
