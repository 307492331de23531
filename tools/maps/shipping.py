"""Paints where ships may go: open seas, lanes, spurs and harbours, and their legend."""

import math

import shapely
import skia
from shapely import LineString, Point

from .board import Board
from .ink import CREAM, SEA_FACE, UMBER, brush, path
from .lanes import Lane
from .ornament import tablet
from .shapes import Shape

NAVY, OPEN_SEA = "#173c52", "#2f6f92"
HARBOUR_RADIUS = 6


def open_seas(canvas: skia.Canvas, seas: list[Shape]) -> None:
    """Light and dark by turns, so that neighbours in the board file's order differ."""
    for number, sea in enumerate(seas):
        canvas.drawPath(path(sea), brush(OPEN_SEA, 0.28 if number % 2 else 0.06))
    edge = path(shapely.union_all(seas))
    canvas.drawPath(edge, brush(OPEN_SEA, 0.3, width=12, blur=5))
    canvas.drawPath(edge, brush(NAVY, 0.45, width=1.4))


def lanes(canvas: skia.Canvas, routes: list[Lane]) -> None:
    for lane in routes:
        (_spur if lane.spur else _lane)(canvas, lane.course)
    for lane in routes:
        for harbour in lane.harbours:
            _harbour(canvas, harbour, CREAM)
    for lane in routes:
        if lane.spur:
            _harbour(canvas, lane.harbours[0], OPEN_SEA)


def _lane(canvas: skia.Canvas, course: LineString) -> None:
    canvas.drawPath(path(course), brush(NAVY, 0.7, width=5.6))
    canvas.drawPath(path(course), brush("#fffdf2", width=3.2))


def _spur(canvas: skia.Canvas, course: LineString) -> None:
    """A line with an arrowhead that lies on the open sea."""
    (x, y), behind = course.coords[-1], course.interpolate(-10)
    canvas.drawPath(path(course), brush(NAVY, width=3))
    with skia.AutoCanvasRestore(canvas):
        canvas.translate(x, y)
        canvas.rotate(math.degrees(math.atan2(y - behind.y, x - behind.x)))
        head = shapely.Polygon([(18, 0), (-2, 8.5), (2, 0), (-2, -8.5)])
        canvas.drawPath(path(head), brush(NAVY))


def _harbour(canvas: skia.Canvas, spot: Point, colour: str) -> None:
    canvas.drawCircle(spot.x, spot.y, HARBOUR_RADIUS, brush(colour))
    canvas.drawCircle(spot.x, spot.y, HARBOUR_RADIUS, brush(NAVY, width=1.8))


def legend(canvas: skia.Canvas, board: Board, box: tuple[float, float, float, float]) -> None:
    """The two kinds of lane, above the tints in two columns."""
    left, top, width, height = box
    tablet(canvas, box)
    step = (height - 36) / (2.3 + math.ceil(len(board.tints) / 2))

    def write(text: str, x: float, y: float) -> None:
        centre = (x + SEA_FACE.width(text, 23) / 2, y - 1)
        canvas.drawPath(SEA_FACE.outline(text, 23, centre), brush(UMBER))

    x, y = left + 36, top + 18 + step / 2
    lane = Lane(("", ""), LineString([(x, y), (x + 70, y)]), False)
    spur = Lane(("", ""), LineString([(x, y + step), (x + 62, y + step)]), True)
    lanes(canvas, [lane, spur])
    write("Water border between two areas", x + 92, y)
    write("This area borders the open sea", x + 92, y + step)
    for number, (name, tint) in enumerate(board.tints.items()):
        across, down = x + number % 2 * (width / 2 - 24), y + (2.3 + number // 2) * step
        swatch = skia.Rect.MakeXYWH(across - 6, down - 10, 36, 20)
        canvas.drawRect(swatch, brush(tint.fill))
        canvas.drawRect(swatch, brush(tint.edge, width=2.5))
        write(name, across + 42, down)
