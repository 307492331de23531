"""Who is winning, and which decisions are worth a search."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from typing_extensions import override

from duralex.engine import Choose, total
from duralex.engine.judgement import Clock, Features, Fork, ranked, read_weights
from duralex.engine.questions import Answer, Question

from ..state import Player, State
from ..tables import DATA
from .steady import SteadyPlay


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
            "calamities": len(p.hand) - sum(sets.values()),
            "cost of advances": sum([self.advances[name].cost for name in p.advances]),
            "credits": sum(self.credits_of(p).values()),
            "cities short of the next space": max(0, coming[0].cities - len(p.cities)),
            "advances short of the next space": short[0],
            "advances short of the second": short[1],
            "advances short of the fourth": short[2],
            **{f"nation: {p.nation}": 1},
        }
