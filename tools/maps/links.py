"""Holds the drawn borders against the game's table."""

from itertools import combinations

import shapely
from shapely import LineString

from .board import Board
from .shapes import Shapes, shared_edge

Links = dict[frozenset[str], list[LineString]]


def drawn(areas: Shapes) -> Links:
    edges = {
        frozenset((one, other)): shared_edge(areas[one], areas[other])
        for one, other in combinations(areas, 2)
    }
    return {pair: edge for pair, edge in edges.items() if edge}


def span(edge: list[LineString]) -> float:
    """How far the best stretch reaches. Length would flatter a crinkled shore."""
    return max(2 * float(shapely.minimum_bounding_radius(stretch)) for stretch in edge)


def faults(board: Board, links: Links) -> list[str]:
    rows = board.rows("borders")
    apart = ("strait", *board.lane_kinds)
    listed = {frozenset((row["one"], row["other"])) for row in rows if row["kind"] not in apart}
    straits = {frozenset((row["one"], row["other"])) for row in rows if row["kind"] == "strait"}
    marked = {frozenset(strait.joins) for strait in board.straits}
    found = [(pair, "listed but not drawn") for pair in listed - set(links)]
    found += [(pair, "a strait in only one of table and board") for pair in straits ^ marked]
    if board.passes:
        passes = {frozenset((row["one"], row["other"])) for row in board.rows("passes")}
        found += [(pair, "a pass that is no listed border") for pair in passes - listed]
    if board.has_ports:
        coasts = {frozenset((row["one"], row["other"])) for row in rows if row["kind"] == "coast"}
        ports = {frozenset((name, sea)) for name, a in board.provinces.items() for sea in a.ports}
        found += [(pair, "a port in only one of table and board") for pair in coasts ^ ports]
    for pair, edge in links.items():
        x, y = edge[0].coords[0]
        if board.has_ports and pair not in listed and len(pair & set(board.seas)) == 1:
            continue
        if pair not in listed:
            found.append((pair, f"drawn near {x:.0f}, {y:.0f} but not listed"))
        elif span(edge) < board.shortest_link:
            found.append((pair, f"only {span(edge):.0f} units near {x:.0f}, {y:.0f}"))
    return sorted(f"{' / '.join(sorted(pair))}: {fault}" for pair, fault in found)
