"""Random play, beside catanatron's, in real choices per CPU second. Needs the `bench` extra.

A real choice is a decision with more than one option. Set-up is included. The engines take turns
within each round, and the median round is reported: compare figures only within one run.
"""

import argparse
import platform
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from statistics import median
from time import process_time

import catanatron.game
from catanatron.models.player import Color, RandomPlayer

from duralex.engine.catalogue import choose_rules
from duralex.engine.shelf import boxes
from duralex.lab.sim import Series

Engine = Callable[[int], int]
"""Plays the game with a given number, and returns its real choices."""


def catan(number: int) -> int:
    rng = Random(number)
    game = catanatron.game.Game([RandomPlayer(colour) for colour in Color], seed=number + 1)
    choices = 0
    while game.winning_color() is None and game.state.num_turns < catanatron.game.TURNS_LIMIT:
        options = game.state.playable_actions
        choices += len(options) > 1
        game.execute(options[int(rng.random() * len(options))], validate_action=False)
    return choices


def ours(series: Series, number: int) -> int:
    return series.play(number).decisions


def rate(engine: Engine, first: int, seconds: float) -> float:
    started, choices, numbers = process_time(), 0, count(first)
    while (elapsed := process_time() - started) < seconds:
        choices += engine(next(numbers))
    return choices / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2.0, help="per engine and round")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    engines: dict[str, Engine] = {"catanatron": catan}
    for box in boxes().values():
        usual = [name for name, each in box.bundles.items() if each.usual]
        cases = [(name, usual) for name in box.scenarios] or [("", []), ("", usual)]
        for scenario, amendments in cases:
            rule_set = choose_rules(box.id, amendments, scenario=scenario).rule_set
            name = " + ".join([f"{box.id} {scenario}".strip(), *amendments])
            engines[name] = partial(ours, Series(rule_set, box.usual_players, ("random",)))
    rounds = [
        {name: rate(engine, 100_000 * n, arguments.seconds) for name, engine in engines.items()}
        for n in range(arguments.rounds)
    ]
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in engines:
        speed = median(rates[name] for rates in rounds)
        ratio = median(rates[name] / rates["catanatron"] for rates in rounds)
        print(f"{name:<40}{speed:>9,.0f} choices a second{ratio:>7.1f} x")


if __name__ == "__main__":
    main()
