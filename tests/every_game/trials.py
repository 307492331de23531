"""Seeded random games, and the record that a failing one leaves behind."""

from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

from msgspec import Struct

import duralex
from duralex.engine.catalogue import choose_rules
from duralex.engine.errors import Clash
from duralex.engine.questions import UMPIRE
from duralex.engine.rulebook import rulebook
from duralex.engine.shelf import box

from . import checks

FAILURES = Path(__file__).parents[2] / "failures"
MOST_ANSWERS = 50_000
CHANCE_OF_AN_ORDER = 0.04
LONG_GAME = 1200


class Trial(Struct, frozen=True):
    game: str
    number: int
    players: int
    amendments: tuple[str, ...]
    bots: tuple[str, ...] = ("random",)
    real_dice: bool = False
    scenario: str = ""

    def __str__(self):
        return f"{self.game}-{self.number}"

    def start(self, settings=None):
        return duralex.new_game(
            self.game,
            self.players,
            amendments=self.amendments,
            settings=settings,
            scenario=self.scenario,
            seed=self.number,
            real_dice=self.real_dice,
        )

    def moves(self, game, most=MOST_ANSWERS, leave_order=None):
        """Each seat and its answer, which the caller gives, until the game ends.

        Now and then some seat leaves a standing order, so that every chance is sometimes offered.
        """
        leave_order, orders = leave_order or game.leave_order, game.rules.standing_orders()
        rng = Random(self.number)
        bots = [duralex.bot(name, self.number) for name in self.bots]
        for _ in range(most):
            if rng.random() < CHANCE_OF_AN_ORDER:
                leave_order(rng.randrange(len(game.names)), rng.choice(orders).id)
            if game.over:
                return
            assert game.asked, "nobody is asked"
            seat = rng.choice(game.asked)
            assert game.question(seat).steps(), "the question has no answer"
            player = bots[0 if seat == UMPIRE else seat % len(bots)]
            yield seat, player.answer(game, seat)
        raise AssertionError(f"the game has not ended after {most} answers")


def trial(game, number):
    """Trials go round the player counts and scenarios.

    The first has no amendment, and the second has all that stack.
    """
    found, rng = box(game), Random(number)
    share = number if number < 2 else rng.random()
    chosen, scenarios = (), list(found.scenarios) or [""]
    scenario = scenarios[number % len(scenarios)]
    for name in rng.sample(list(found.amendments), len(found.amendments)):
        if rng.random() < share and stacks(game, (*chosen, name), scenario):
            chosen += (name,)
    bots = [("random",), ("random", "steady"), ("random",), ("steady",)][number % 4]
    players = found.players[number % len(found.players)]
    return Trial(game, number, players, chosen, bots, number % 14 == 6, scenario)


def stacks(game, amendments, scenario):
    try:
        choose_rules(game, amendments, scenario=scenario)
    except Clash:
        return False
    return True


@contextmanager
def kept_if_it_fails(game, name, folder=FAILURES):
    try:
        yield
    except Exception as problem:
        folder.mkdir(exist_ok=True)
        game.save(path := folder / f"{name}.json")
        raise AssertionError(f"{problem!r}\nTo see the game: duralex replay {path}") from problem


def examine(trial, folder=FAILURES):
    """Play one game under every check. Returns how often each thing was checked."""
    game, rng = trial.start(), Random(trial.number)
    book = {number for number, article in rulebook(game.rules).items() if article.active}
    copies, secrets = checks.Copies(game), checks.Secrets(game, rng)
    topics, offered, done = Counter(), {}, Counter()
    with kept_if_it_fails(game, trial, folder):
        for seat, answer in trial.moves(game, leave_order=copies.leave_order):
            question = game.question(seat)
            checks.orders_are_obeyed(game, question)
            topics[question.topic] += 1
            offered |= dict.fromkeys(question.steps())
            # The slow checks take each kind of question at first, and then a sample. They read the
            # whole journal, so in a long game the sample thins out.
            share = 0.1 * min(1, LONG_GAME / (1 + done["answers"])) ** 2
            closely = topics[question.topic] <= 3 or rng.random() < share
            if closely:
                checks.scene_is_sound(game, book)
                checks.prompt_is_sound(game, seat, book)
                checks.answers_are_legal(game, seat, rng)
                checks.illegal_answers_change_nothing(game, seat, list(offered), book, rng)
                copies.save_and_load()
                twin = secrets.twin(seat, answer)
                before = checks.snapshot(game)
            copies.answer(answer, seat)
            checks.all_is_conserved(game)
            if closely and game.can_undo(seat):
                secrets.compare_after(twin, seat, answer)
                copies.undo(seat)
                assert checks.snapshot(game) == before, "undo did not restore the game"
                copies.answer(answer, seat)
                done["undos"] += 1
            done["answers"] += 1
            done["close looks"] += closely
        assert game.winners, "nobody has won"
        copies.save_and_load()
        checks.scene_is_sound(game, book)
        checks.log_is_sound(game, book)
        secrets.were_redealt()
    return done
