"""A game, and the answers that lead from it to the first roll of its next battle or calamity."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, structs

from .answers import meant, respelt, spoken
from .dice import new_key
from .errors import BadInput, match
from .game import Game
from .house_rules import HouseRules
from .positions import Position
from .prompts import prompt
from .questions import UMPIRE
from .records import Entry
from .rules import Rules
from .setting_out import rules_of, state_of
from .stages import watched
from .state import BaseState


class Rehearsal(Struct):
    rules: Rules[Any]
    start: Game | BaseState
    """A state has in hand the dice that come before the contest."""
    answers: list[tuple[object, int]] = []

    def with_other_dice(self, key: str, rules: Rules[Any]) -> Game:
        if isinstance(self.start, Game):
            game = self.start.with_other_dice(key, rules)
        else:
            game = Game(rules, structs.replace(self.start, key=key))
        for answer, seat in self.answers:
            game.answer(answer, seat)
        return game


def as_played(game: Game, later: Iterable[Entry]) -> Rehearsal:
    """With the answers that were given next in its journal, as far as the first roll."""
    rehearsal, twin = Rehearsal(game.rules, game), game.clone()
    for entry in later:
        if entry.seat is None or not entry.topic:
            break
        try:
            twin.answer(entry.answer, entry.seat)
        except BadInput:  # A standing order, which the journal does not show, came between.
            break
        rehearsal.answers.append((entry.answer, entry.seat))
        if entry.rolls:
            break
    return rehearsal


def rehearse(position: Position, game_or_house: str | HouseRules = "") -> Rehearsal:
    rules = rules_of(position, game_or_house)
    return as_told(position, rules, state_of(position, rules, new_key(0)))


def as_told(position: Position, rules: Rules[Any], start: BaseState) -> Rehearsal:
    """With a position's answers and dice, from a state that may have been edited since."""
    when = respelt(position, rules).when
    start.real_dice, titles = (), list[str]()
    game = Game(watched(rules, lambda s, step: titles.append(rules.contest(s, step))), start)
    rehearsal, dice, answers = Rehearsal(rules, start, []), [*when.dice], [*when.answers]
    while not game.over:
        if game.asked == [UMPIRE]:
            if any(titles) or not dice:
                break
            faces = {str(face): face for face in game.faces}
            game.answer(face := faces[match(str(dice.pop(0)), faces, "roll or draw")])
            start.real_dice = (*start.real_dice, face)
        elif answers:
            try:
                seat, words, forbidden_by = spoken(answers.pop(0), game.names)
                if not forbidden_by:
                    game.answer(answer := meant(words, prompt(game, seat), game.names), seat)
                    rehearsal.answers.append((answer, seat))
            except BadInput as problem:
                raise BadInput(f"Answer {len(when.answers) - len(answers)}: {problem}") from None
        else:
            break
    return rehearsal
