"""Chooses what a game is played on: its own board, the owner's picture or a schematic."""

from collections.abc import Iterable

from duralex.engine.records import Setup
from duralex.engine.scene import Item

from .board import geometry
from .sheet import Sheet


def sheet_for(setup: Setup, scene: Iterable[Item]) -> Sheet:
    return Sheet(geometry(setup.rule_set.game))
