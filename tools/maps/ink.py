"""Shapes, colours and type in Skia's terms."""

import io
from dataclasses import dataclass
from functools import cache

import shapely
import skia
from fontTools.ttLib import TTFont

from . import sources
from .board import XY
from .shapes import Shape, lines, rings

BORDER = "#54341e"
CREAM = "#fbf3d8"
GOLD = "#cfa95a"
OXBLOOD = "#7c2320"
UMBER = "#33221a"


def rgb(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def path(shape: Shape) -> skia.Path:
    drawn = skia.Path()
    drawn.setFillType(skia.PathFillType.kEvenOdd)
    for ring in rings(shape):
        drawn.addPoly([skia.Point(x, y) for x, y in ring[:-1]], True)
    for line in lines(shape):
        drawn.addPoly([skia.Point(x, y) for x, y in shapely.get_coordinates(line)], False)
    return drawn


def brush(
    colour: str,
    alpha: float = 1,
    *,
    width: float = 0,
    blur: float = 0,
    dash: tuple[float, float] | None = None,
) -> skia.Paint:
    """A fill or, given a width, a stroke."""
    paint = skia.Paint(AntiAlias=True, Color=skia.Color(*rgb(colour), round(alpha * 255)))
    if width:
        paint.setStyle(skia.Paint.kStroke_Style)
        paint.setStrokeWidth(width)
        paint.setStrokeJoin(skia.Paint.kRound_Join)
        paint.setStrokeCap(skia.Paint.kButt_Cap if dash else skia.Paint.kRound_Cap)
    if blur:
        paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, blur))
    if dash:
        paint.setPathEffect(skia.DashPathEffect.Make(list(dash), 0))
    return paint


@cache
def _typeface(family: str, style: str) -> skia.Typeface:
    packed = sources.npm(f"@fontsource/{family}", f"files/{family}-latin-{style}.woff2")
    font, plain = TTFont(io.BytesIO(packed)), io.BytesIO()
    font.flavor = None
    font.save(plain)
    return skia.Typeface.MakeFromData(skia.Data.MakeWithCopy(plain.getvalue()))


@dataclass(frozen=True)
class Face:
    family: str
    style: str
    spacing: float = 0
    upper: bool = False

    def _set(self, text: str, size: float) -> tuple[skia.Font, list[int], list[float]]:
        font = skia.Font(_typeface(self.family, self.style), size)
        font.setLinearMetrics(True)
        font.setHinting(skia.FontHinting.kNone)
        glyphs = font.textToGlyphs(text.upper() if self.upper else text)
        return font, glyphs, [width + self.spacing * size for width in font.getWidths(glyphs)]

    def width(self, text: str, size: float) -> float:
        return sum(self._set(text, size)[2])

    def outline(self, text: str, size: float, centre: XY) -> skia.Path:
        font, glyphs, advances = self._set(text, size)
        x = centre[0] - (sum(advances) - self.spacing * size) / 2
        drawn = skia.Path()
        for glyph, advance in zip(glyphs, advances, strict=True):
            if (letter := font.getPath(glyph)) is not None:
                drawn.addPath(letter, x, centre[1] + 0.34 * size)
            x += advance
        return drawn


LAND_FACE = Face("cinzel", "700-normal", spacing=0.04, upper=True)
SEA_FACE = Face("eb-garamond", "500-italic")
