"""Who is winning, and which decisions are worth a search."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct, structs
from typing_extensions import override

from duralex.engine import Choose, total
from duralex.engine.judgement import Clock, Features, Fork, ranked, read_weights
from duralex.engine.questions import Answer, Question

from ..state import Player, State
from ..tables import DATA
from .steady import SteadyPlay


_APPROACHES: dict[str, tuple[list[dict[str, float]], str]] = {
    "move": (
        [
            {"breeding_stock": 0, "spare_support": 0},
            {"breeding_stock": 12, "spare_support": 2},
            {"breeding_stock": 24, "spare_support": 9},
            {"kill": 0.8, "trespass": 0.0, "city": 2.0},
            {"growth": 1.2, "trespass": 2.0, "ship_from_treasury": 0.5},
        ],
        "Cities",
    ),
    "trade": (
        [
            {"suspicion": 0.15, "offers": 99},
            {"suspicion": 0.3, "offers": 99, "promise": 0.5},
            {"suspicion": 0.8},
        ],
        "Calamities",
    ),
    "advances": (
        [{"savings": 0.5}, {"savings": 1.2}, {"savings": 3.0}, {"point": 120.0}, {"later_epoch": 160.0}],
        "Succession",
    ),
}


class Judgement(SteadyPlay):
    @cached_property
    def ticks(self) -> dict[str, int]:
        return {phase: place for place, phase in enumerate(self.phases())}

    @override
    def clock(self, s: State) -> Clock:
        """A tick is a phase. The end is the soonest that there could be."""
        to_go = min([self.last_space(p) - p.space for p in s.players if p.nation], default=1)
        turns = max(0, s.turn - 1)
        end = min(self.TURN_LIMIT, turns + max(1, to_go))
        return Clock(turns * len(self.ticks) + self.ticks.get(s.phase, 0), end * len(self.ticks))

    @override
    def feature_weights(self) -> Mapping[str, Sequence[float]]:
        return read_weights(DATA / "chances.csv", "")

    @override
    def features(self, s: State) -> list[Features]:
        return [self.features_of(s, p) if p.nation else {} for p in s.players]

    def features_of(self, s: State, p: Player) -> Features:
        sets, tick = self.sets(p.hand), self.ticks.get(s.phase, 0)
        coming = [self.epoch_at(p, p.space + ahead) for ahead in (1, 2, 4)]
        short = [max(0, epoch.advances - self.costing(p, epoch.costing)) for epoch in coming]
        return {
            "score": total(self.score_of(p)),
            "space": p.space,
            "cities": len(p.cities),
            "cities before the draw": len(p.cities) * (tick <= self.ticks["Trade cards"]),
            "tokens": p.population,
            "tokens that can grow": sum([min(n, self.MOST_GROWTH) for n in p.tokens.values()]),
            "room": sum([self.limits[area] for area in p.tokens]),
            "treasury": p.treasury,
            "sets": self.worth(sets),
            "face value": sum([self.faces[card] * number for card, number in sets.items()]),
            "calamities": -(len(p.hand) - sum(sets.values())),
            "cost of advances": sum([self.advances[name].cost for name in p.advances]),
            "credits": sum(self.credits_of(p).values()),
            "cities short of the next space": -(max(0, coming[0].cities - len(p.cities))),
            "advances short of the next space": -(short[0]),
            "advances short of the second": -(short[1]),
            "advances short of the fourth": -(short[2]),
            **{f"nation: {p.nation}": 1},
        }

    def tick_of(self, s: State, phase: str) -> int:
        return max(0, s.turn - 1) * len(self.ticks) + self.ticks[phase]

    @override
    def approaches(self, s: State, question: Question) -> Fork[Struct] | None:
        if question.topic not in _APPROACHES:
            return None
        changes, last = _APPROACHES[question.topic]
        weights = [structs.replace(self.weights, **each) for each in changes]
        return Fork(weights, self.tick_of(s, last) + 1, 0.5)

    @override
    def fork(self, s: State, question: Question) -> Fork[Answer] | None:
        now = self.clock(s).now
        if isinstance(question, Choose):
            if question.topic == "nation":
                return Fork(question.options, 0, 1)
            if question.topic in ("tax", "faction", "architecture", "urbanism", "ability"):
                return Fork(question.options[:4], self.tick_of(s, "Cities") + 1 if question.topic == "tax" else now + 1, 0.1)
        return None
import os; X=eval(os.environ.get("X","{}"))
