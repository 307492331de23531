"""The `search` bot: it tries the most promising answers out, and takes the one that does best."""

from collections.abc import Sequence
from math import ceil, sqrt
from statistics import fmean
from time import perf_counter
from typing import Any

from msgspec import Struct
from typing_extensions import override

from duralex.engine.game import Game
from duralex.engine.judgement import Fork
from duralex.engine.questions import UMPIRE, Answer, Question
from duralex.engine.rules import HELD, Rules

from .rollouts import Rollout
from .simple import Bot, advised
import os; X=eval(os.environ.get("X","{}"))
STATS=None

ITERATIONS = 3
MOST_SAVED = 60
"""In decisions' worth of budget."""
SECOND_THOUGHTS = 12
"""With this much saved, it thinks again about the approach that it has chosen."""
_SAMPLE = 6


class Line(Struct):
    """An answer or an adviser, and how it did in each deal."""

    answer: Answer | None
    adviser: Rules[Any]
    merits: list[float] = []
    chances: list[float] = []

    def lead_over(self, other: "Line") -> tuple[float, float]:
        """The mean over the deals that both were tried in, and its standard error."""
        leads = [ours - theirs for ours, theirs in zip(self.merits, other.merits, strict=False)]
        mean, deals = fmean(leads), len(leads)
        if deals < 2:
            return mean, 2 * abs(mean)
        return mean, sqrt(sum([(each - mean) ** 2 for each in leads]) / (deals - 1) / deals)

    def is_beaten_by(self, other: "Line") -> bool:
        lead, doubt = self.lead_over(other)
        return self is not other and len(self.merits) >= 3 and lead + 2 * doubt <= 0


class Search(Bot):
    def __init__(
        self,
        seed: int | str | None = None,
        *,
        iterations: int | None = None,
        seconds: float | None = None,
    ) -> None:
        super().__init__(seed)
        self._timed = seconds is not None
        self._budget: float = seconds or iterations or ITERATIONS
        self._saved = 0.0
        self._rollouts = 0
        self._approach: tuple[int, Rules[Any]] | None = None
        """The tick for which it has chosen an adviser, and which."""

    def _spent(self) -> float:
        return perf_counter() if self._timed else self._rollouts

    @override
    def answer(self, game: Game, seat: int | None = None) -> Answer:
        question, began = game.question(seat), self._spent()
        if question.seat == UMPIRE or question.topic == HELD:
            return question.sample(self.rng)
        if (forced := question.forced()) is not None:
            return forced
        self._saved = min(self._saved + self._budget, MOST_SAVED * self._budget)
        adviser = self._adviser(game, question)
        self._saved -= (spent := self._spent()) - began
        fork = adviser.fork(game.state, question)
        lines = self.lines(game, question, adviser, fork)
        if lines[1:] and question.topic not in X.get("skip",()):
            fork = fork or Fork((), adviser.clock(game.state).now + len(game.names))
            lines = self._weighed(game, question.seat, lines, fork, question.topic)
        self._saved -= self._spent() - spent
        assert lines[0].answer is not None
        return lines[0].answer

    def _adviser(self, game: Game, question: Question) -> Rules[Any]:
        rules, now = game.rules, game.rules.clock(game.state).now
        chosen = self._approach[1] if self._approach and self._approach[0] == now else None
        if chosen and self._saved < SECOND_THOUGHTS * self._budget:
            return chosen
        if not (fork := rules.approaches(game.state, question)) or "app" in X.get("skip",()):
            return chosen or rules
        advisers = [chosen or rules, rules, *map(rules.with_weights, fork.options)]
        lines = [Line(None, each) for each in dict.fromkeys(advisers)]
        self._approach = now, self._weighed(game, question.seat, lines, fork, "*"+question.topic)[0].adviser
        return self._approach[1]

    def lines(
        self, game: Game, question: Question, adviser: Rules[Any], fork: Fork[Answer] | None
    ) -> list[Line]:
        """The advice first."""
        others: Sequence[Answer] = fork.options if fork else ()
        if not fork and adviser.advise(game.state, question) is None:
            others = [question.sample(self.rng) for _ in range(_SAMPLE)]
        answers: list[Answer] = []
        for each in advised(adviser, game.state, question, self.rng), *others:
            if (checked := question.check(each)) not in answers:
                answers.append(checked)
        return [Line(answer, adviser) for answer in answers]

    def _weighed(self, game: Game, seat: int, lines: list[Line], fork: Fork[Any], topic="") -> list[Line]:
        """The best first. The advice gives way only to what leads it by more than the doubt."""
        if self._saved <= 0:
            return lines
        allowed = max(fork.stake * self._saved, min(self._saved, self._budget))
        began, advice, running = self._spent(), lines[0], lines
        while True:
            before = self._spent()
            deal, seed = game.redealt(seat, self.rng), self.rng.getrandbits(32)
            for line in running:
                rollout = Rollout(deal, seed, fork.until)
                rollout.play(seat, line.answer, line.adviser)
                merit, chance = rollout.outcome(seat)
                line.merits.append(merit)
                line.chances.append(chance)
                self._rollouts += 1
                if fork.certain and line is not advice and self._spent() - began >= allowed:
                    break
            if fork.certain:
                out = sorted([each for each in lines if each.merits], key=lambda each: -each.merits[0])
                if STATS is not None: v=STATS[topic]; v[0]+=1; v[1]+=out[0] is not advice; v[2]+=self._spent()-began; v[3]+=100*(out[0].merits[0]-advice.merits[0])
                return out
            used = (self._spent() - began) / allowed
            running = _still_running(running, len(lines), used)
            if len(running) < 2 or (used + (self._spent() - before) / allowed / 2 > 1 and len(advice.merits) >= X.get("least", 3)):
                break

        def promise(line: Line) -> tuple[bool, float]:
            lead, doubt = line.lead_over(advice)
            return any(line is each for each in running), lead - X.get("z", 0.8) * doubt

        out = sorted(lines, key=promise, reverse=True)
        if STATS is not None: v=STATS[topic]; v[0]+=1; v[1]+=out[0] is not advice; v[2]+=self._spent()-began; v[3]+=100*promise(out[0])[1]
        return out


def _still_running(running: list[Line], started: int, used: float) -> list[Line]:
    """The advice, and ever fewer of its rivals as the budget is used."""
    advice, leader = running[0], max(running, key=lambda line: sum(line.merits))
    rivals = [line for line in running[1:] if not line.is_beaten_by(leader)]
    if len(rivals) == 1 and len(advice.merits) >= 4 and advice.is_beaten_by(leader):
        return rivals
    rivals.sort(key=lambda line: -sum(line.merits))
    return [advice, *rivals[: max(1, ceil((started - 1) * max(0.0, 1 - used) ** 2))]]
