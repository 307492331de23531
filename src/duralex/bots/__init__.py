"""Bots that play any game."""

from random import Random

from typing_extensions import override

from duralex.engine.errors import match
from duralex.engine.game import Game
from duralex.engine.questions import Answer
from duralex.engine.rules import HELD


class Bot:
    """The `random` bot, and the base of the others: any legal answer will do."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.rng = Random(seed)

    def answer(self, game: Game, seat: int | None = None) -> Answer:
        """This bot's answer to the question open to `seat`, or to the first seat asked."""
        return game.question(seat).sample(self.rng)


class Steady(Bot):
    """Takes the game's own advice, and leaves to chance what that does not cover."""

    @override
    def answer(self, game: Game, seat: int | None = None) -> Answer:
        question = game.question(seat)
        advice = None if question.topic == HELD else game.rules.advise(game.state, question)
        if isinstance(advice, list):
            return self.rng.choice(advice)
        return question.sample(self.rng) if advice is None else advice


BOTS: dict[str, type[Bot]] = {"random": Bot, "steady": Steady}


def bot(name: str, seed: int | str | None = None) -> Bot:
    return BOTS[match(name, BOTS, "bot")](seed)
