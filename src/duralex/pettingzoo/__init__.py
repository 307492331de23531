"""Every game as a PettingZoo AEC environment. It needs the `pettingzoo` extra."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as lacking:
    raise ImportError('This needs PettingZoo: pip install "duralex[pettingzoo]"') from lacking

from duralex.engine.catalogue import choose_rules
from duralex.house import game_of

from .environment import Environment

__all__ = ["env"]


def env(
    game: str | PathLike[str],
    players: int | None = None,
    *,
    amendments: Iterable[str] = (),
    without: Iterable[str] = (),
    settings: Mapping[str, object] | None = None,
    scenario: str | None = None,
    render_mode: str | None = None,
) -> AECEnv[str, Any, Any]:
    """The arguments are those of `duralex.new_game`. `render_mode` may be "ansi" or "human"."""
    rules = choose_rules(game_of(game), amendments, without, settings, scenario)
    return OrderEnforcingWrapper(Environment(rules, players, render_mode))
