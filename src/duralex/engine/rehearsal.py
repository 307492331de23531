"""A position file played up to the first roll of its next battle or calamity."""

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
from .rules import Rules
from .setting_out import rules_of, state_of
from .stages import watched
from .state import BaseState


class Rehearsal(Struct):
    rules: Rules[Any]
    start: BaseState
    """With the dice in hand that come before the contest."""
    answers: list[tuple[object, int]]

    def with_other_dice(self, key: str, rules: Rules[Any]) -> Game:
        game = Game(rules, structs.replace(self.start, key=key))
        for answer, seat in self.answers:
            game.answer(answer, seat)
        return game


def rehearse(position: Position, game_or_house: str | HouseRules = "") -> Rehearsal:
    rules = rules_of(position, game_or_house)
    when, start = respelt(position, rules).when, state_of(position, rules, new_key(0))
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
