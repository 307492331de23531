"""Plays seeded games among bots, on any number of workers, with the same results."""

import signal
from collections.abc import Callable, Iterator
from hashlib import blake2b
from multiprocessing import get_context
from pathlib import Path
from time import process_time

import msgspec
from msgspec import Struct

from duralex.bots import BOTS, bot
from duralex.engine.catalogue import build, opening
from duralex.engine.errors import BadInput, match
from duralex.engine.game import Game
from duralex.engine.recorded import RecordedGame
from duralex.engine.rules import RuleSet
from duralex.engine.shelf import load_plugin, plugin_files

MOST_ANSWERS = 200_000
"""A game that is still going after this many answers is stopped, and counted as unfinished."""


class Series(Struct, frozen=True):
    """Games to play, as plain data that can be sent to a worker."""

    rule_set: RuleSet
    players: int
    bots: tuple[str, ...]
    """One name for all seats, or one for each. They move one seat on with every game."""
    seed: int = 0
    save_in: str | None = None

    def play(self, number: int) -> "Outcome":
        started = process_time()
        rules = build(self.rule_set)
        state = opening(rules, self.players, f"{self.seed}/{number}")
        game = RecordedGame(rules, state) if self.save_in else Game(rules, state)
        entrants = [(seat - number) % len(self.bots) for seat in range(self.players)]
        bots = [
            bot(self.bots[e], f"{self.seed}/{number}/{seat}") for seat, e in enumerate(entrants)
        ]
        decisions = 0
        for answers in range(MOST_ANSWERS):
            if not (asked := game.asked):
                break
            seat = asked[answers % len(asked)]
            decisions += game.question(seat).forced() is None
            game.answer(bots[seat].answer(game, seat), seat)
        seconds = process_time() - started
        if isinstance(game, RecordedGame):
            game.save(
                Path(self.save_in or "") / f"{self.rule_set.game}-{self.seed}-{number + 1}.json"
            )
        position = blake2b(msgspec.json.encode(game.state.copy()), digest_size=16).digest()
        winners = [entrants[seat] for seat in game.winners]
        return Outcome(game.over, decisions, seconds, winners, position)


class Outcome(Struct, frozen=True):
    finished: bool
    decisions: int
    cpu_seconds: float
    winners: list[int]
    """Places in the series' list of bots."""
    position: bytes


class Summary(Struct):
    games: int
    finished: int
    decisions: int
    """Answers given where there was a real choice."""
    cpu_seconds: float
    bots: tuple[str, ...]
    wins: list[float]
    digest: str


def simulate(
    series: Series, games: int, workers: int = 1, progress: Callable[[], object] = lambda: None
) -> Summary:
    names = tuple(match(name, BOTS, "bot") for name in series.bots)
    opening(build(series.rule_set), series.players, 0)
    if len(names) not in (1, series.players):
        raise BadInput(f"Name one bot for all seats, or {series.players} bots, not {len(names)}.")
    if series.save_in:
        try:
            Path(series.save_in).mkdir(parents=True, exist_ok=True)
        except OSError as problem:
            raise BadInput(f"Cannot save in {series.save_in}: {problem.strerror}.") from None
    summary = Summary(games, 0, 0, 0.0, names, [0.0] * len(names), "")
    digest = blake2b(digest_size=16)
    for outcome in _outcomes(series, games, min(workers, games)):
        summary.finished += outcome.finished
        summary.decisions += outcome.decisions
        summary.cpu_seconds += outcome.cpu_seconds
        for winner in outcome.winners:
            summary.wins[winner] += 1 / len(outcome.winners)
        digest.update(outcome.position)
        progress()
    summary.wins = [round(wins, 6) for wins in summary.wins]
    summary.digest = digest.hexdigest()
    return summary


def _outcomes(series: Series, games: int, workers: int) -> Iterator[Outcome]:
    if workers <= 1:
        yield from map(series.play, range(games))
        return
    # Spawn everywhere, as Windows must.
    with get_context("spawn").Pool(workers, _start_worker, plugin_files()) as pool:
        yield from pool.imap(series.play, range(games), max(1, min(16, games // workers // 8)))


def _start_worker(*plugins: str) -> None:
    # Ctrl-C is left to the main process, which ends the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for file in plugins:
        load_plugin(file)
