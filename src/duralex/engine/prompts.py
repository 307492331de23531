"""A question described as data, for pages, programs and position files."""

from typing import Literal

from msgspec import Struct, field

from .events import Event
from .game import Game
from .questions import Amounts, Barred, Choose
from .scene import Offer


class Prompt(Struct, omit_defaults=True):
    seat: int
    topic: str
    sentence: Event
    shape: Literal["choose", "amounts"]
    offers: list[Offer]
    barred: dict[str | int, Barred] = {}
    """Offers that are shown but cannot be chosen now."""
    pass_: str | int | None = field(default=None, name="pass")
    """The option that lets it pass, if a standing order could have waived the question."""
    limits: dict[str, int] = {}
    least: int = 0
    most: int | None = None
    prices: dict[str, int] = {}
    budget: int = 0
    one_of: tuple[str, ...] = ()


def prompt(game: Game, seat: int | None = None) -> Prompt:
    question = game.question(seat)
    sentence = Event(game.clause, question.prompt, question.facts)
    head = question.seat, question.topic, sentence
    if isinstance(question, Amounts):
        return Prompt(
            *head,
            "amounts",
            [game.rules.offer(game.state, question, thing) for thing in question.limits],
            limits=dict(question.limits),
            least=question.least,
            most=question.most,
            prices={t: question.prices[t] for t in question.limits if t in question.prices},
            budget=question.budget,
            one_of=tuple(question.one_of),
        )
    assert isinstance(question, Choose)
    barred = {
        value: reason
        for value in question.among
        if value not in question.options and question.why and (reason := question.why(value))
    }
    shown = [value for value in question.among if value in barred or value in question.options]
    shown += [value for value in question.options if value not in shown]
    offers = [game.rules.offer(game.state, question, value) for value in shown]
    return Prompt(*head, "choose", offers, barred, question.options[0] if question.about else None)
