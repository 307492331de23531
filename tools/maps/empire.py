"""Paints an empire among its neighbours: homes, frontier, titles, ports, passes and legend."""

import shapely
import skia
from shapely import LineString, Point, affinity

from . import ornament
from .board import Board, Title
from .chart import Chart
from .gates import PASS_RADIUS, PORT_RADIUS
from .ink import BORDER, CREAM, OXBLOOD, SEA_FACE, UMBER, Face, brush, path, rgb
from .shapes import Shape, lines
from .shipping import NAVY

REGION_FACE = Face("cinzel", "700-normal", spacing=0.2, upper=True)
PEOPLE_FACE = Face("eb-garamond", "500-italic", spacing=0.16, upper=True)
HATCH, TOWER_STEP, REGION_BORDER = 11, 20, 5.6


def hatch(canvas: skia.Canvas, land: Shape, colour: str) -> None:
    left, top, right, bottom = land.bounds
    # On one ruling for the whole sheet, so that the lines run on from land to land.
    sums = range(int(left + top) // HATCH * HATCH, int(right + bottom), HATCH)
    ruling = shapely.MultiLineString([[(n - top, top), (n - bottom, bottom)] for n in sums])
    canvas.drawPath(path(ruling.intersection(land)), brush(colour, 0.24, width=1.5))


def frontier(canvas: skia.Canvas, course: Shape) -> None:
    """A wall with towers."""
    canvas.drawPath(path(course), brush(CREAM, 0.8, width=9))
    canvas.drawPath(path(course), brush(OXBLOOD, width=REGION_BORDER))
    for wall in lines(shapely.line_merge(course)):
        for along in range(TOWER_STEP // 2, int(wall.length), TOWER_STEP):
            base = LineString([wall.interpolate(along - 3.5), wall.interpolate(along + 3.5)])
            canvas.drawPath(path(base.buffer(6, cap_style="flat")), brush(OXBLOOD))


def _face(board: Board, title: Title) -> Face:
    return REGION_FACE if title.text in board.tints else PEOPLE_FACE


def title_course(board: Board, title: Title) -> LineString:
    """The line along the middle of a title's letters."""
    (x, y), half = title.at, (_face(board, title).width(title.text, title.size) - title.size) / 2
    return affinity.rotate(LineString([(x - half, y), (x + half, y)]), title.turn)


def titles(canvas: skia.Canvas, board: Board) -> None:
    """A region's name is in its own colour, since it may have to stand outside it."""
    for title in board.titles:
        letters = _face(board, title).outline(title.text, title.size, title.at)
        letters.transform(skia.Matrix.RotateDeg(title.turn, skia.Point(*title.at)))
        if tint := board.tints.get(title.text):
            dark = "#" + "".join(f"{round(0.62 * part):02x}" for part in rgb(tint.edge))
            canvas.drawPath(letters, brush(tint.fill, 0.95, width=6.5))
            canvas.drawPath(letters, brush(dark))
        else:
            canvas.drawPath(letters, brush(CREAM, 0.45, width=4))
            canvas.drawPath(letters, brush(OXBLOOD))
            canvas.drawPath(letters, brush(OXBLOOD, width=0.6))


def gates(canvas: skia.Canvas, chart: Chart) -> None:
    for port in chart.ports:
        _port(canvas, port.spot)
    for gate in chart.passes:
        _pass(canvas, gate.spot)


def _port(canvas: skia.Canvas, spot: Point) -> None:
    anchor = skia.Path().addCircle(0, -6, 1.7)
    anchor.moveTo(0, -4.3).lineTo(0, 7.4).moveTo(-3.6, -2).lineTo(3.6, -2)
    anchor.moveTo(-6.2, 2).quadTo(-5, 6.6, 0, 7.4).quadTo(5, 6.6, 6.2, 2)
    with skia.AutoCanvasRestore(canvas):
        canvas.translate(spot.x, spot.y)
        canvas.drawCircle(0, 0, PORT_RADIUS, brush(NAVY))
        canvas.drawCircle(0, 0, PORT_RADIUS, brush(CREAM, width=1.6))
        canvas.drawPath(anchor, brush(CREAM, width=1.9))


def _pass(canvas: skia.Canvas, spot: Point) -> None:
    peaks = shapely.Polygon([(-11, 6), (-5, -8), (0, 1.5), (5, -8), (11, 6)])
    with skia.AutoCanvasRestore(canvas):
        canvas.translate(spot.x, spot.y)
        canvas.drawCircle(0, 0, PASS_RADIUS, brush(CREAM))
        canvas.drawCircle(0, 0, PASS_RADIUS, brush(UMBER, width=1.8))
        canvas.drawPath(path(peaks), brush(UMBER))


def legend(canvas: skia.Canvas, board: Board, box: tuple[float, float, float, float]) -> None:
    left, top, width, height = box
    ornament.tablet(canvas, box)
    border = f"Border of a {board.tint_column}"
    words = ("Port", "Strait", "Mountain pass", border, "Frontier", "A people's home")
    spots = [
        Point(left + 56 + column * 0.44 * width, top + height * (0.24 + 0.26 * row))
        for column in range(2)
        for row in range(3)
    ]
    for text, spot in zip(words, spots, strict=True):
        centre = (spot.x + 42 + SEA_FACE.width(text, 26) / 2, spot.y - 1)
        canvas.drawPath(SEA_FACE.outline(text, 26, centre), brush(UMBER))
    dashes = [LineString([(spot.x - 26, spot.y), (spot.x + 26, spot.y)]) for spot in spots]
    _port(canvas, spots[0])
    ornament.strait(canvas, dashes[1])
    _pass(canvas, spots[2])
    canvas.drawPath(path(dashes[3]), brush(BORDER, width=REGION_BORDER))
    frontier(canvas, dashes[4])
    tint = board.tints[str(board.tint_names()[next(iter(board.peoples()))])]
    swatch = dashes[5].buffer(14, cap_style="flat")
    canvas.drawPath(path(swatch), brush(tint.fill))
    hatch(canvas, swatch, tint.edge)
    canvas.drawPath(path(swatch), brush(tint.edge, width=2))
