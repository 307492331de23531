"""Where to march and to sail: one group at a time, the move that gains most first."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from duralex.engine.board import within
from duralex.engine.counts import without

from ..rules.fleets import BOARD, LAND_TROOPS, STOP, convoy
from ..rules.marching import kept_together
from ..rules.names import best_first
from ..state import INFANTRY, LEADER, Piece, Player, State, land_units, of_kind
from .appraisal import FAR, NO_FORCE, Appraisal
from .survey import Survey


class Move(Struct, frozen=True):
    gain: float = 0.0
    origin: str = ""
    destination: str = ""
    group: Sequence[Piece] = ()
    via: str = ""
    """Where the fleets lie when the troops board, or land."""


def better(one: Move, other: Move) -> Move:
    return other if other.gain > one.gain else one


class Manoeuvres(Appraisal):
    def detachments(self, troops: Sequence[Piece], most: int = FAR) -> Iterator[list[Piece]]:
        """The groups that are worth thinking about. Hirelings go only with the leader."""
        leaders = of_kind(LEADER, troops)
        units = best_first(land_units(troops))
        own = [unit for unit in units if unit.colour == unit.seat]
        if own:
            yield own[-1:]
        for size in sorted({1, 2, 3, len(own) - 1, len(own)}):
            if 0 < size <= min(most, len(own)) and own[:size] != own[-1:]:
                yield own[:size]
        if leaders:
            garrison = own[-1:]
            for army in units, [*without(tuple(units), *garrison)], []:
                if len(army) <= most:
                    yield [*leaders, *army]

    def desertions(self, survey: Survey, origin: str, group: Sequence[Piece]) -> float:
        """What is lost with the hirelings whom a group would leave unescorted."""
        left = without(survey.s.at(origin), *group)
        return sum([1 + self.UNITS[x.kind].cost for x in self.unescorted(left)])

    def plan_march(self, survey: Survey, origins: Sequence[str], only_to: str = "") -> Move:
        s, p = survey.s, survey.p
        best, stops = Move(self.weights.least_gain), self.hostile_areas(s, p)
        for origin in origins:
            troops = self.marchers(p, origin, s.at(origin))
            if not troops:
                continue
            longest = max(map(self.mp_left, troops))
            costs, _ = within(self.overland, origin, longest, self.entry_costs, stops=stops)
            del costs[origin]
            for group in self.detachments(troops):
                force, mp = self.force(group), min(map(self.mp_left, kept_together(group)))
                loss = survey.loss(origin, force) + self.desertions(survey, origin, group)
                lent = any(piece.lent for piece in group)
                for province, cost in costs.items():
                    if cost > mp or only_to not in ("", province):
                        continue
                    if lent and not (province in survey.theirs and province in survey.ours):
                        continue
                    gain = survey.gain(province, force) - loss
                    if gain > best.gain:
                        best = Move(gain, origin, province, group)
        return best

    def plan_landing(
        self, survey: Survey, area: str, mp: int, group: Sequence[Piece], origin: str = ""
    ) -> Move:
        force, best = self.force(group), Move(-FAR)
        for berth in survey.berths(area, mp):
            for shore in self.shores(berth):
                if shore != origin:
                    best = better(
                        best, Move(survey.gain(shore, force), origin, shore, group, berth)
                    )
        return best

    def plan_ferry(self, survey: Survey, area: str, fleets: Sequence[Piece]) -> Move:
        """The best troops for some fleets to fetch. `via` is where they would board."""
        s, p = survey.s, survey.p
        best, room = Move(self.weights.least_gain), sum([not fleet.sailed for fleet in fleets])
        mp, seen = min(map(self.mp_left, fleets), default=0), set()
        for berth, cost in survey.berths(area, mp).items() if room else ():
            for shore, troops in self.waiting(s, p, berth, fleets).items():
                if shore in seen:
                    continue
                seen.add(shore)
                for group in self.detachments([x for x in troops if not x.lent], room):
                    loss = survey.loss(shore, self.force(group))
                    loss += self.desertions(survey, shore, group)
                    landing = self.plan_landing(survey, berth, mp - cost, group, shore)
                    move = Move(landing.gain - loss, shore, landing.destination, group, berth)
                    best = better(best, move)
        return best

    def idle_fleets(self, s: State, p: Player, area: str) -> list[Piece]:
        return [fleet for fleet in self.seaworthy(s, p, area) if not fleet.sailed]

    def plan_voyage(self, survey: Survey, areas: Sequence[str]) -> tuple[float, str]:
        s, p = survey.s, survey.p
        gains = {a: self.plan_ferry(survey, a, self.idle_fleets(s, p, a)).gain for a in areas}
        area = max(gains, key=gains.__getitem__)
        return gains[area], area

    def plan_passage(self, survey: Survey) -> tuple[str, Move]:
        """What the fleets under way should do next, and the move that it is part of."""
        s = survey.s
        assert s.voyage
        area, fleets = s.voyage.area, convoy(s, s.voyage)
        if aboard := s.passengers(s.voyage):
            move = self.plan_landing(
                survey, area, min(map(self.mp_left, fleets), default=0), aboard
            )
            return LAND_TROOPS if move.via == area else move.via, move
        move = self.plan_ferry(survey, area, fleets)
        if not move.group:
            return STOP, move
        return BOARD if move.via == area else move.via, move

    def overseas(self, survey: Survey, yard: str) -> float:
        """The worth of the two best prizes that a fleet would bring within reach."""
        s, p = survey.s, survey.p
        mp = self.UNITS[INFANTRY].mp
        shores = {x for berth in survey.berths(yard, mp) for x in self.shores(berth)}
        prizes = [
            survey.prize(shore)
            for shore in shores
            if shore not in survey.ours
            and shore not in survey.allied
            and survey.theirs.get(shore, NO_FORCE).power < self.unit_forces[INFANTRY].power
            and all(self.distances[depot].get(shore, FAR) > mp for depot in self.depots(s, p))
        ]
        return sum(sorted(prizes)[-2:])
