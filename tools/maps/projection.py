"""Longitude and latitude to board units, and back."""

from collections.abc import Sequence

import numpy as np
import pyproj
import shapely

from .board import Lens, LonLat, View
from .shapes import Array, Shape

FRAME = 24


def _magnification(lens: Lens, km: Array) -> Array:
    return 1 + lens.gain / (1 + (km / lens.radius_km) ** 2)


def _through(lens: Lens, centre: Array, km: Array) -> Array:
    offset = km - centre
    return np.asarray(centre + offset * _magnification(lens, np.hypot(*offset.T))[:, None])


def _back_through(lens: Lens, centre: Array, km: Array) -> Array:
    offset, radii = km - centre, np.arange(0.0, 20_000, 2)
    gains = _magnification(lens, radii)
    return np.asarray(
        centre + offset / np.interp(np.hypot(*offset.T), radii * gains, gains)[:, None]
    )


class Projection:
    """Lambert's conformal conic under round lenses, which give crowded areas more room."""

    def __init__(self, view: View) -> None:
        self.view = view
        south, north = view.parallels
        self._conic = pyproj.Proj(
            proj="lcc", lat_1=south, lat_2=north, lon_0=view.meridian, ellps="WGS84", units="km"
        )
        self._lenses: list[tuple[Lens, Array]] = []
        for lens in view.lenses:
            self._lenses.append((lens, self._to_km([lens.centre])[0]))
        self._origin = self._to_km([view.pin])[0]
        self._units = np.array([1, -view.stretch]) / view.km_per_unit
        self.sheet = shapely.box(0, 0, view.width, view.height)
        self.inside_frame = shapely.box(FRAME, FRAME, view.width - FRAME, view.height - FRAME)

    def _to_km(self, places: Array | Sequence[LonLat]) -> Array:
        km = np.column_stack(self._conic(*np.asarray(places, dtype=float).T))
        for lens, centre in self._lenses:
            km = _through(lens, centre, km)
        return km

    def to_board(self, places: Array | Sequence[LonLat]) -> Array:
        return np.asarray((self._to_km(places) - self._origin) * self._units + self.view.pin_at)

    def to_globe(self, points: Array) -> Array:
        km = (points - self.view.pin_at) / self._units + self._origin
        for lens, centre in reversed(self._lenses):
            km = _back_through(lens, centre, km)
        return np.column_stack(self._conic(km[:, 0], km[:, 1], inverse=True))

    def shape(self, shape: Shape) -> Shape:
        return shapely.transform(shape, self.to_board)

    def window(self) -> tuple[float, float, float, float]:
        """West, south, east and north of all that the sheet shows, with a margin."""
        edge = self.to_globe(shapely.get_coordinates(self.sheet.segmentize(20)))
        (west, south), (east, north) = edge.min(axis=0) - 1, edge.max(axis=0) + 1
        return west, south, east, north
