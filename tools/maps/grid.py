"""Rasters laid over the board."""

from dataclasses import dataclass

import numpy as np
import shapely
import skia
from scipy import ndimage

from .board import View
from .ink import brush, path
from .shapes import Array, Shape


@dataclass(frozen=True)
class Grid:
    view: View
    cell: float

    @property
    def size(self) -> tuple[int, int]:
        """Rows and columns."""
        return round(self.view.height / self.cell), round(self.view.width / self.cell)

    def centres(self) -> Array:
        """The x and y of every cell, row by row."""
        rows, columns = np.indices(self.size)
        return (np.column_stack([columns.ravel(), rows.ravel()]) + 0.5) * self.cell

    def index(self, points: Array) -> tuple[Array, Array]:
        columns, rows = (points // self.cell).astype(int).T
        return rows.clip(0, self.size[0] - 1), columns.clip(0, self.size[1] - 1)

    def mask(self, shape: Shape, width: float = 0) -> Array:
        """The cells inside a shape or, given a width, under its lines."""
        pixels = np.zeros(self.size, np.uint8)
        if not shapely.is_empty(shape):
            canvas = skia.Canvas(pixels, colorType=skia.kAlpha_8_ColorType)
            canvas.scale(1 / self.cell, 1 / self.cell)
            canvas.drawPath(path(shape), brush("#000000", width=width))
        return pixels > 127

    def noise(self, seed: int, blur: float) -> Array:
        """Seeded noise of unit deviation, blurred over so many board units."""
        white = np.random.default_rng([seed, round(blur * 10)]).standard_normal(self.size)
        soft = ndimage.gaussian_filter(white, blur / self.cell)
        return np.asarray(soft / soft.std())
