"""The games that are installed, and the amendments that plug-ins add to them."""

from functools import cache
from importlib.metadata import entry_points
from os import PathLike
from pathlib import Path

from . import plugins
from .box import Box
from .errors import match

_files: dict[Path, tuple[str, ...]] = {}


@cache
def boxes() -> dict[str, Box]:
    found = {point.name: point.load() for point in entry_points(group="duralex.games")}
    for point in sorted(entry_points(group=plugins.GROUP), key=lambda point: point.name):
        found |= plugins.amended(
            found, plugins.from_entry_point(point), f"The plug-in {point.name}"
        )
    return found


def box(game: str) -> Box:
    return boxes()[match(game, boxes(), "game")]


def load_plugin(file: str | PathLike[str]) -> tuple[str, ...]:
    """Run a Python file, and add its amendments to their games. Returns their ids.

    A file is run only once.
    """
    path = Path(file).resolve()
    if path not in _files:
        plugin = plugins.from_file(Path(file))
        boxes().update(plugins.amended(boxes(), plugin, str(file)))
        _files[path] = tuple(each.id for each in plugin.amendments)
    return _files[path]


def plugin_files() -> tuple[str, ...]:
    """Those that have been loaded, for another process to load too."""
    return tuple(map(str, _files))
