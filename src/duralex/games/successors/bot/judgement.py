"""Who is winning, and which decisions are worth a search."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, structs
from typing_extensions import override

from duralex.engine import Amounts, Choose, total
from duralex.engine.judgement import Clock, Features, Fork, ranked, read_weights
from duralex.engine.questions import Answer, Question

from ..rules import turn
from ..state import COMBAT, EVENT, FLEET, Player, State, of_kind
from ..tables import DATA
from .appraisal import NO_FORCE
from .steady import SteadyPlay
from .survey import Survey


_APPROACHES: list[dict[str, float]] = [
    {"aggression": 0.7, "attack_at": 0.75},
    {"aggression": 0.2, "attack_at": 0.5},
    {"rival": 0.6, "envy": 3.0},
    {"army_share": 1.6, "hoard": 3},
    {"army_share": 0.7, "hoard": 30, "fleet_at": 99.0},
    {"pull": 0.0, "escort": 0.0},
]


class Judgement(SteadyPlay):
    @override
    def clock(self, s: State) -> Clock:
        """A tick is a player's turn."""
        seats = len(s.players)
        place = (s.active - s.initial) % seats if s.turn else 0
        return Clock(max(0, s.turn - 1) * seats + place, self.TURNS * seats)

    @override
    def feature_weights(self) -> Mapping[str, Sequence[float]]:
        return read_weights(DATA / "chances.csv", "")

    @override
    def features(self, s: State) -> list[Features]:
        return [self.features_of(s, p) for p in s.players]

    def features_of(self, s: State, p: Player) -> Features:
        survey, seats = Survey(self, s, p), len(s.players)
        provinces, army = self.provinces_of(s, p), sum(survey.ours.values(), NO_FORCE)
        income, leader = self.value_of(provinces), s.leader_of(p.seat)
        risks = {
            area: self.odds(survey.threats[area], force)
            for area, force in survey.ours.items()
            if area in survey.threats
        }
        near = {other for area in survey.ours for other in self.overland[area]}
        place, playing = ((each - s.initial) % seats for each in (p.seat, s.active))
        to_move = place > playing or (place == playing and s.phase != COMBAT)
        unpaid = place > playing or (place == playing and s.phase in ("", EVENT))
        return {
            "score": total(self.score_of(s, p)),
            "income": income,
            "income to come in this turn": income * unpaid,
            "TP": p.tp,
            "units": army.units,
            "hits": army.hits,
            "with the leader": survey.ours.get(leader, NO_FORCE).units,
            "fleets": sum([x.seat == p.seat for x in of_kind(FLEET, s.pieces())]),
            "value at risk": -(sum([self.AREAS[a].value * risks.get(a, 0) for a in provinces])),
            "units at risk": -(sum([survey.ours[area].price * risks[area] for area in risks])),
            "leader at risk": -(risks.get(leader, 0)),
            "free land near": self.value_of([area for area in near if survey.is_free(area)]),
            "chits": len(p.chits),
            "allies": len(p.allies),
            "captive": -(p.captor is not None),
            "out": -(bool(p.out)),
            "yet to move": to_move,
        }

    @override
    def fork(self, s: State, question: Question) -> Fork | None:
        until = self.clock(s).now + len(s.players)
        p = s.players[question.seat]
        if isinstance(question, Amounts):
            if question.topic in ("group", "recruit"):
                return Fork(self.other_amounts(self.survey(s, p), question), until, 0.15)
            return None
        assert isinstance(question, Choose)
        options = question.options
        match question.topic:
            case "home":
                promises = {home: self.promise(s, home) for home in options}
                return Fork(ranked(promises, 6), len(s.players) * 2, 1)
            case "march from" | "march to":
                survey, to = self.survey(s, p), question.topic == "march to"
                if to:
                    worths = {
                        a: m.gain for a, m in self.marches_from(survey, question.facts[0]).items()
                    }
                else:
                    worths = {
                        a: m.gain for a in options if (m := self.plan_march(survey, [a])).group
                    }
                return Fork(ranked(worths, 4 if to else 3), until, 0.3 if to else 0.15)
            case "movement" | "revenue" | "combat" | "set-up":
                deeds = (
                    turn.MARCH,
                    turn.SAIL,
                    turn.RECRUIT,
                    turn.BUILD,
                    turn.ATTACK_ENEMY,
                    turn.DONE,
                )
                return Fork([each for each in options if each in deeds], until, 0.15)
            case "recruit in" | "retreat" | "demand" | "chit" | "break":
                return Fork(options[:5], until, 0.15)
        return None

    @override
    def approaches(self, s: State, question: Question) -> Fork[Struct] | None:
        if question.topic not in ("upkeep", "revenue", "movement") or question.seat != s.active:
            return None
        weights = [structs.replace(self.weights, **each) for each in _APPROACHES]
        return Fork(weights, self.clock(s).now + len(s.players), X.get("st", 0.9))

    def other_amounts(self, survey: Survey, q: Amounts) -> list[Answer]:
        if q.topic == "recruit":
            wishes: list[Mapping[str, int]] = [{kind: n} for kind, n in q.limits.items()]
            wishes += [{kind: 1} for kind in q.limits]
        else:
            columns = self.columns(q.seat, q.facts[0], survey.s.at(q.facts[0]))
            wishes = [_like(survey.s, q.seat, column.group, q.limits) for column in columns]
        return [_legal(q, wish) for wish in wishes]


from .steady import _like, _legal
import os

X = eval(os.environ.get("X", "{}"))
