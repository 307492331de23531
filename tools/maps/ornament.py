"""The board's furniture: frame, cartouche, captions and strait marks."""

import math

import skia
from shapely import LineString

from .board import XY, Caption, Cartouche
from .ink import CREAM, GOLD, LAND_FACE, OXBLOOD, SEA_FACE, UMBER, Face, brush, path
from .projection import FRAME

BRONZE = "#a87f2c"
CAPTION_FACE = Face("eb-garamond", "500-italic", spacing=0.3, upper=True)
MEANDER = ((0, 4), (0, 0), (4, 0), (4, 3), (2, 3), (2, 2), (3, 2), (3, 1), (1, 1), (1, 4), (5, 4))


def frame(canvas: skia.Canvas, width: int, height: int) -> None:
    band = skia.Rect(0, 0, width, height).makeInset(FRAME / 2, FRAME / 2)
    edge = brush(UMBER, width=FRAME)
    edge.setStrokeJoin(skia.Paint.kMiter_Join)
    canvas.drawRect(band, edge)
    canvas.drawRect(band.makeInset(FRAME / 2 - 1, FRAME / 2 - 1), brush(GOLD, width=2))
    corners = ((0, 0, width), (width, 0, height), (width, height, width), (0, height, height))
    for turn, (x, y, length) in enumerate(corners):
        with skia.AutoCanvasRestore(canvas):
            canvas.translate(x, y)
            canvas.rotate(90 * turn)
            keys = round((length - 2 * FRAME) / 17.5)
            step = (length - 2 * FRAME) / keys / 5
            points = [
                (FRAME + (5 * key + along) * step, 4.5 + down * 3.4)
                for key in range(keys)
                for along, down in MEANDER
            ]
            canvas.drawPath(path(LineString(points)), brush(GOLD, width=1.4))
            canvas.drawRect(skia.Rect(4.5, 4.5, 18, 18), brush(GOLD, width=1.4))
            canvas.drawRect(skia.Rect(8.5, 8.5, 14, 14), brush(GOLD))


def tablet(canvas: skia.Canvas, place: tuple[float, float, float, float]) -> None:
    box = skia.Rect.MakeXYWH(*place)
    canvas.drawRect(box.makeOffset(2, 4), brush(UMBER, 0.4, blur=5))
    canvas.drawRect(box, brush("#f4e8c6"))
    canvas.drawRect(box, brush(UMBER, width=2.5))
    canvas.drawRect(box.makeInset(7, 7), brush(OXBLOOD, width=1.3))


def cartouche(canvas: skia.Canvas, words: Cartouche) -> None:
    left, top, width, height = words.box
    tablet(canvas, words.box)
    middle = left + width / 2
    emblem = _star if words.emblem == "star" else _wreath
    emblem(canvas, (middle, top + 0.28 * height), 0.14 * height)
    size = min(0.24 * height, (width - 60) / LAND_FACE.width(words.title, 100) * 100)
    title = LAND_FACE.outline(words.title, size, (middle, top + 0.6 * height))
    canvas.drawPath(title, brush(OXBLOOD))
    subtitle = SEA_FACE.outline(words.subtitle, 0.15 * height, (middle, top + 0.8 * height))
    canvas.drawPath(subtitle, brush(UMBER))


def _wreath(canvas: skia.Canvas, centre: XY, radius: float) -> None:
    leaf = skia.Path()
    leaf.moveTo(0, 0).quadTo(0.25, 0.17, 0.52, 0).quadTo(0.25, -0.17, 0, 0)
    for side in (1, -1):
        with skia.AutoCanvasRestore(canvas):
            canvas.translate(*centre)
            canvas.scale(side * radius, radius)
            canvas.drawArc(skia.Rect(-1, -1, 1, 1), -50, 150, False, brush(BRONZE, width=0.06))
            for degrees in range(80, -60, -22):
                for splay in (-38, 26):
                    with skia.AutoCanvasRestore(canvas):
                        canvas.rotate(degrees)
                        canvas.translate(1, 0)
                        canvas.rotate(splay - 90)
                        canvas.drawPath(leaf, brush(BRONZE))


def _star(canvas: skia.Canvas, centre: XY, radius: float) -> None:
    """The sixteen-rayed star of the Macedonian kings."""
    with skia.AutoCanvasRestore(canvas):
        canvas.translate(*centre)
        canvas.scale(radius, radius)
        canvas.drawCircle(0, 0, 0.17, brush(BRONZE))
        for tip in (1.3, 1.05) * 8:
            ray = skia.Path()
            ray.moveTo(0.26, 0).quadTo(0.42, 0.15, tip, 0).quadTo(0.42, -0.15, 0.26, 0)
            canvas.drawPath(ray, brush(BRONZE))
            canvas.rotate(22.5)


def caption(canvas: skia.Canvas, words: Caption, centre: XY) -> None:
    rows = words.text.splitlines()
    with skia.AutoCanvasRestore(canvas):
        canvas.rotate(words.turn, *centre)
        for number, row in enumerate(rows):
            place = (centre[0], centre[1] + 30 * (number - (len(rows) - 1) / 2))
            canvas.drawPath(CAPTION_FACE.outline(row, 25, place), brush("#6b5a40", 0.6))


def strait(canvas: skia.Canvas, crossing: LineString) -> None:
    """A two-headed arrow from shore to shore."""
    (x, y), (far_x, far_y) = crossing.coords
    reach, head = crossing.length / 2, 11
    half = [(reach - head, -2.4), (reach - head, -8), (reach, 0), (reach - head, 8)]
    half.append((reach - head, 2.4))
    arrow = skia.Path()
    arrow.addPoly([skia.Point(side * a, side * b) for side in (1, -1) for a, b in half], True)
    with skia.AutoCanvasRestore(canvas):
        canvas.translate((x + far_x) / 2, (y + far_y) / 2)
        canvas.rotate(math.degrees(math.atan2(far_y - y, far_x - x)))
        canvas.drawPath(arrow, brush(UMBER, 0.5, width=5, blur=1.5))
        canvas.drawPath(arrow, brush(CREAM, width=4))
        canvas.drawPath(arrow, brush(OXBLOOD))
