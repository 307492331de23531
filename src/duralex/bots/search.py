"""The `search` bot: it tries the most promising answers in games that `steady` plays on."""

from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean
from time import perf_counter

from msgspec import Struct
from typing_extensions import override

from duralex.engine.errors import BadInput, IllegalAnswer
from duralex.engine.game import Game
from duralex.engine.judgement import Fork, shares
from duralex.engine.questions import UMPIRE, Answer, Choose, Question
from duralex.engine.rules import HELD

from .chances import chances, standing
from .simple import Bot, Steady
import os; X=eval(os.environ.get("X","{}"))

ITERATIONS = 5
MOST_SAVED = 40
"""In decisions' worth of budget."""
MOST_ANSWERS = 2000
"""In one rollout."""
_SAMPLE = 6
_ROLLS_PER_TICK = 4096


class Line(Struct):
    """An answer, and how it did in each deal."""

    answer: Answer
    merits: list[float] = []
    chances: list[float] = []

    def lead_over(self, other: "Line") -> tuple[float, float]:
        """The mean over the deals that both were tried in, and its standard error."""
        leads = [ours - theirs for ours, theirs in zip(self.merits, other.merits, strict=False)]
        mean = fmean(leads)
        if len(leads) < 2:
            return mean, abs(mean)
        return mean, sqrt(sum([(each - mean) ** 2 for each in leads]) / (len(leads) - 1) / len(leads))


class Search(Bot):
    def __init__(
        self,
        seed: int | str | None = None,
        *,
        iterations: int | None = None,
        seconds: float | None = None,
    ) -> None:
        super().__init__(seed)
        self.timed = seconds is not None
        self.budget: float = seconds or iterations or ITERATIONS
        self.saved = 0.0
        self._rollouts = 0

    def spent(self) -> float:
        return perf_counter() if self.timed else self._rollouts

    @override
    def answer(self, game: Game, seat: int | None = None) -> Answer:
        question, began = game.question(seat), self.spent()
        if question.seat == UMPIRE or question.topic == HELD:
            return question.sample(self.rng)
        if (forced := question.forced()) is not None:
            return forced
        self.saved = min(self.saved + self.budget, MOST_SAVED * self.budget)
        fork = candidates(game, question, self.rng)
        answer = fork.answers[0]
        if fork.answers[1:] and self.saved > 0:
            allowed = max(fork.stake * self.saved, min(self.saved, self.budget))
            answer = self.weigh(game, question.seat, fork, allowed)[0].answer
            if STATS is not None: STATS[question.topic][0]+=1; STATS[question.topic][1]+=answer!=fork.answers[0]; STATS[question.topic][2]+=self.spent()-began
        self.saved -= self.spent() - began
        return answer

    def weigh(self, game: Game, seat: int, fork: Fork, allowed: float) -> list[Line]:
        began = self.spent()
        lines = [Line(answer) for answer in fork.answers]
        advice, running = lines[0], lines
        while True:
            before = self.spent()
            deal, seed = game.redealt(seat, self.rng), self.rng.getrandbits(32)
            for line in running:
                merit, chance = rollout(deal.clone(), seat, line.answer, fork.until, seed)
                line.merits.append(merit)
                line.chances.append(chance)
                self._rollouts += 1
            used = (self.spent() - began) / allowed
            running = _still_running(running, len(lines), used)
            if len(running) < 2 or used + (self.spent() - before) / allowed / 2 > 1:
                break

        def promise(line: Line) -> tuple[bool, float]:
            lead, doubt = line.lead_over(advice)
            return line in running, lead - X.get("z", 0.7) * doubt

        return sorted(lines, key=promise, reverse=True)


def _still_running(running: list[Line], started: int, used: float) -> list[Line]:
    advice, deals = running[0], len(running[0].merits)
    rivals = sorted(running[1:], key=lambda line: -sum(line.merits))
    if deals >= 3:
        leader = max(running, key=lambda line: sum(line.merits))
        def lost(line: Line) -> bool:
            lead, doubt = line.lead_over(leader)
            return line is not leader and lead + 2 * doubt <= 0
        rivals = [line for line in rivals if not lost(line)]
        if len(rivals) == 1 and deals >= 4 and lost(advice):
            return rivals
    return [advice, *rivals[: max(1, round((started - 1) * (1 - used) ** 2 + 0.5))]]


def candidates(game: Game, question: Question, rng: Random) -> Fork:
    """The game's advice first."""
    rules, s = game.rules, game.state
    advice, fork = rules.advise(s, question), rules.fork(s, question)
    first = rng.choice(advice) if isinstance(advice, list) else advice
    if fork is None or question.topic in X.get("skip", ()):
        others = [question.sample(rng) for _ in range(_SAMPLE * (first is None))]
        fork = Fork(others, rules.clock(s).now + len(game.names))
    answers: list[Answer] = []
    for each in [first] * (first is not None) + [*fork.answers]:
        if (checked := question.check(each)) not in answers:
            answers.append(checked)
    return Fork(answers or [question.sample(rng)], fork.until, fork.stake)


def rollout(game: Game, seat: int, answer: Answer, until: int, seed: int) -> tuple[float, float]:
    steady, rules, tick = Steady(seed), game.rules, game.rules.clock(game.state).now
    game.answer(answer, seat)
    for answers in range(MOST_ANSWERS):
        if not (asked := game.asked) or (now := rules.clock(game.state).now) >= until:
            break
        if now != tick:
            # Each answer meets the same dice in later ticks, however many it has used itself.
            tick, game.state.rolled = now, (now + 1) * _ROLLS_PER_TICK
        other = asked[answers % len(asked)]
        game.answer(steady.answer(game, other), other)
    strengths = standing(game)
    merit = shares([each / X.get("T", 2) for each in strengths])[seat]
    if game.over:
        chance = chances(game)[seat]
        return (chance + merit) / 2, chance
    return merit, shares(strengths)[seat]
STATS=None
