"""Brings an earlier moment of a game back to life, from the footings and answers in its journal."""

from collections.abc import Callable, Mapping
from typing import Any

from .errors import BadInput
from .game import Game
from .records import Entry, same_scene
from .rules import Rules
from .scene import Item


def game_at(
    rules: Rules[Any], entry_at: Callable[[int], Entry], moment: int, scene: Mapping[str, Item]
) -> Game:
    """`entry_at` gives the last entry by a moment, and `scene` is that moment's."""
    later: list[Entry] = []
    while moment and not (entry := entry_at(moment)).footing:
        later += [entry] * bool(entry.topic)
        moment = moment - 1 if entry.undoes is None else entry.undoes
    if not (moment and entry.footing):
        raise BadInput("This record holds only what one seat saw, so no position can be had of it.")
    try:
        game = Game.from_tail(rules, rules.loaded(entry.footing.checkpoint), entry.footing.tail)
        for each in reversed(later):
            game.answer(each.answer, each.seat)
        if same_scene({item.key: item for item in rules.scene(game.state)}, scene):
            return game
        cause = None
    except Exception as problem:  # Stored data can trip a changed rule in any way at all.
        cause = problem
    raise BadInput("Today's rules would not have led to that moment. Try a later one.") from cause
