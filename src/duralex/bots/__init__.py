"""Bots that play any game."""

from duralex.engine.errors import match

from .search import Search
from .simple import Bot, Steady

__all__ = ["BOTS", "Bot", "bot"]

BOTS: dict[str, type[Bot]] = {"random": Bot, "steady": Steady, "search": Search}


def bot(name: str, seed: int | str | None = None) -> Bot:
    return BOTS[match(name, BOTS, "bot")](seed)
