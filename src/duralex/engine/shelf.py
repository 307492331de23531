"""The games that are installed, and the amendments that plug-ins add to them."""

import logging
from importlib.metadata import entry_points
from os import PathLike
from pathlib import Path
from threading import RLock

from . import plugins
from .box import Box
from .errors import BadInput, match

_boxes: dict[str, Box] = {}
_stocking = RLock()
_files: dict[Path, tuple[str, ...]] = {}


def boxes() -> dict[str, Box]:
    with _stocking:
        if not _boxes:
            # The games come first, since a plug-in may ask for one while it is being imported.
            _boxes.update({each.name: each.load() for each in entry_points(group="duralex.games")})
            _add_installed_plugins()
    return _boxes


def _add_installed_plugins() -> None:
    """One that is broken is left out with a warning, so that all else can still be played."""
    for point in sorted(entry_points(group=plugins.GROUP), key=lambda point: point.name):
        try:
            plugin = plugins.from_entry_point(point)
            _boxes.update(plugins.amended(_boxes, plugin, f"The plug-in {point.name}"))
        except BadInput as problem:
            logging.getLogger("duralex").warning("A plug-in is left out. %s", problem)


def box(game: str) -> Box:
    return boxes()[match(game, boxes(), "game")]


def load_plugin(file: str | PathLike[str]) -> tuple[str, ...]:
    """Run a Python file, and add its amendments to their games. Returns their ids.

    A file is run only once.
    """
    path, shelf = Path(file).resolve(), boxes()
    if path not in _files:
        try:
            plugin = plugins.from_file(Path(file))
            shelf.update(plugins.amended(shelf, plugin, str(file)))
        except BadInput:
            plugins.forget(path)
            raise
        _files[path] = tuple(each.id for each in plugin.amendments)
    return _files[path]


def plugin_files() -> tuple[str, ...]:
    """Those that have been loaded, for another process to load too."""
    return tuple(map(str, _files))
