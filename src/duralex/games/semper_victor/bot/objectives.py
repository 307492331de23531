"""Where the steady bot would take a force, and what that is worth."""

from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush

from msgspec import Struct

from ..state import ELITE, Counter, Stack, State, leaders, strength, units
from .appraisal import Appraisal


class Objective(Struct, frozen=True):
    worth: float
    zone: str = ""
    first_step: str = ""
    by_sea: bool = False
    mp: int = 0
    """All that it takes, a siege included."""


class Outlook:
    """One player's look at the board."""

    def __init__(self, rules: Appraisal, s: State, seat: int) -> None:
        self.rules, self.s, self.seat, self.weights = rules, s, seat, rules.weights
        self.markers = rules.placed(s)
        self.hostile = {z for z, c in s.counters() if c.pf and c.seat != seat and not c.inside}
        self._pacifying: dict[str, float] = {}

    def pacifying(self, people: str) -> float:
        if people not in self._pacifying:
            self._pacifying[people] = self.rules.pacifying_worth(self.s, self.seat, people)
        return self._pacifying[people]

    @cached_property
    def urgency(self) -> float:
        decisive = self.rules.wins_by_ending_the_war(self.s, self.seat)
        return self.weights.decisive if decisive else 1.0

    @cached_property
    def invaders(self) -> dict[str, int]:
        return self.rules.invaders(self.s)

    @cached_property
    def enemy_capitals(self) -> list[str]:
        return self.rules.capitals(self.s, 1 - self.seat)

    def town_worth(self, zone: str, people: str) -> float:
        rules, s, weights = self.rules, self.s, self.weights
        land = rules.ZONES[zone]
        pv = rules.PV_FOR_CAPITAL if rules.is_great(s, zone) else rules.PV_FOR_TOWN
        worth = float(pv * (zone not in s.players[self.seat].prizes))
        if land.people:
            return worth + self.pacifying(land.people)
        if people:
            return worth
        if rules.is_capital(s, zone):
            last = weights.last_capital / len(self.enemy_capitals)
            worth += (weights.capital + last) * self.urgency
        return worth + weights.chief_town * land.chief

    def siege_worth(self, zone: str, force: Stack, garrison: Stack) -> float:
        rules, s, chief = self.rules, self.s, force[0]
        # A Roman town would be an enemy's once the civil war had begun.
        rival = not chief.people and s.holders.get(zone) == 1 - self.seat
        hostile = rival or rules.is_enemy_town(s, zone, self.seat, chief.people)
        if not (hostile and rules.can_invest(s, zone, strength(force))):
            return 0.0
        chance = rules.siege_chance(s, zone, chief, garrison)
        prize = self.town_worth(zone, chief.people) + strength(garrison) * rules.pf_worth(garrison)
        prize += sum([rules.PV_FOR_EMPEROR * self.urgency for c in garrison if s.title(c.name)])
        return chance * (2 - chance) * prize - (1 - chance) * rules.pf_worth(force)

    def prize(self, zone: str, force: Stack, crossing: str) -> tuple[float, int]:
        """What a force, led by its first counter, stands to gain in a zone; and the MP for it."""
        rules, s, chief = self.rules, self.s, force[0]
        gain, mp = self.company(zone, force), 0
        if not force[-1].pf:
            return gain, mp
        foes = [c for c in s.at(zone) if c.seat != self.seat]
        if (
            rules.ZONES[zone].town
            and (siege := self.siege_worth(zone, force, [c for c in foes if c.inside])) > 0
        ):
            gain, mp = gain + siege, rules.siege_mp(s, zone)
        gain += self.presence(zone, force)
        if not (field := [c for c in foes if c.pf and not c.inside]):
            return gain, mp
        sheltering = len(field) <= rules.shelter(s, zone) and zone not in s.sacked
        if (
            sheltering
            and rules.holder(s, zone) == (field[0].seat, field[0].people)
            and strength(force) >= 2 * strength(field)
        ):
            return max(0.0, self.siege_worth(zone, force, foes)) + self.presence(
                zone, force
            ), rules.SIEGE_MP
        field += [c for c in foes if not (c.pf or c.inside)]
        modifier = rules.modifier_against(s, zone, force, field, crossing)
        chance, fight, kills = rules.battle_worth(force, field, modifier)
        if people := field[0].people:
            gain += self.weights.repelling * (rules.controller(s, zone) == self.seat)
            if not chief.people:
                row = rules.PEOPLES[people]
                left = strength(field) - row.units * row.strength / rules.BEATEN_AT_ONE_IN
                share = 1.0 if zone == rules.homes[people][0] else min(1.0, kills / max(1.0, left))
                gain += share * self.pacifying(people)
        gain += self.weights.emperor * sum([s.title(c.name) is not None for c in leaders(field)])
        gain += sum(
            [c.pf * self.weights.roman_pf for c in s.at(zone) if c.inside and c.seat == self.seat]
        )
        risk = self.weights.emperor * (s.title(chief.name) is not None)
        return chance * gain + fight - (1 - chance) * risk, 0

    def company(self, zone: str, force: Stack) -> float:
        """For the units that it could pick up there, which have no leader of their own."""
        rules, chief = self.rules, force[0]
        there = [c for c in self.s.at(zone) if (c.seat, c.people) == (self.seat, chief.people)]
        if not there or chief in there or leaders(there):
            return 0.0
        spare = sorted([c.pf for c in there if rules.is_mobile(c) and not c.inside], reverse=True)
        return self.weights.reinforcement * sum(
            spare[: max(0, rules.capacity(self.s, chief.name, force))]
        )

    def presence(self, zone: str, force: Stack) -> float:
        """For only being there."""
        rules, s, people = self.rules, self.s, force[0].people
        controller, home = rules.controller(s, zone), rules.ZONES[zone].people
        if people:
            return rules.PV_FOR_INVASION * (
                controller == 1 - self.seat and people not in self.invaders
            )
        if home:
            open_ = zone == rules.homes[home][0] and not rules.ZONES[zone].town and not s.at(zone)
            return self.pacifying(home) if open_ else 0.0
        here = [name for name, at in self.markers.items() if at == zone and controller == self.seat]
        cleared = sum([rules.can_remove(name, force) for name in here])
        return cleared * self.weights.marker * min(self.weights.marker_years, rules.years_left(s))

    def ways(
        self, start: str, force: Stack, *, sailing: bool
    ) -> Iterator[tuple[int, str, str, str]]:
        """The MP to each zone in reach, the zone, the first step, and how it is entered."""
        rules, s, people = self.rules, self.s, force[0].people
        invading = not people and rules.may_invade(s, force, force[0].name)
        bounds = [rules.ranges[c.name] for c in force if c.name in rules.ranges]
        armed, seen = force[-1].pf > 0, {start}

        def is_open(origin: str, end: str) -> bool:
            if end in seen or (bounds and any(end not in bound for bound in bounds)):
                return False
            welcome = rules.may_enter(s, self.seat, people, origin, end)
            return welcome or (invading and bool(rules.diocese_of[end]))

        queue: list[tuple[int, str, str, str]] = []
        for end, cost in rules.costs[start].items():
            if is_open(start, end):
                heappush(queue, (cost, end, end, rules.crossings.get((start, end), "")))
        for port in rules.voyages[start] if sailing else ():
            if is_open(start, port):
                heappush(queue, (rules.FORCE_MP + 1, port, f"~{port}", "sea"))
        while queue:
            spent, zone, first, _ = way = heappop(queue)
            if zone in seen:
                continue
            seen.add(zone)
            guarded = zone in self.hostile
            if armed or not guarded:
                yield way
            for end, cost in () if guarded else rules.costs[zone].items():
                if spent + cost <= self.weights.horizon and is_open(zone, end):
                    heappush(
                        queue, (spent + cost, end, first, rules.crossings.get((zone, end), ""))
                    )

    def objective(self, start: str, force: Stack, mp: int, *, sailing: bool = False) -> Objective:
        """The force is its commander, then its other leaders, then its units."""
        rules, s, weights, people = self.rules, self.s, self.weights, force[0].people
        here, needs = self.prize(start, force, "")
        best = Objective(
            here * weights.persistence * (weights.later if needs > mp else 1), start, mp=needs
        )
        peace = not (people or s.civil_war)
        for spent, zone, first, crossing in self.ways(start, force, sailing=sailing):
            own = rules.controller(s, zone) == self.seat
            if not (
                zone in s.board or not own or zone in s.holders or zone in self.markers.values()
            ):
                continue
            worth, needs = self.prize(zone, force, crossing)
            if peace and not own and rules.diocese_of[zone]:
                worth -= rules.PV_FOR_BEING_ATTACKED + weights.first_blow
            if worth > best.worth:
                if not (own or rules.is_supplied(s, zone, force[0])):
                    worth -= weights.hunger
                worth *= weights.delay**spent * (weights.later if spent + needs > mp else 1)
                if worth > best.worth:
                    by_sea = first not in rules.lands
                    best = Objective(worth, zone, first[by_sea:], by_sea, spent + needs)
        return best

    def host_of(self, zone: str, chief: Counter) -> list[Counter]:
        """The force that it would form round a leader."""
        rules, s = self.rules, self.s
        comrades = rules.comrades(s, zone, chief)
        troops = [c for c in units(comrades) if chief.inside or rules.is_mobile(c)]
        troops.sort(key=lambda c: (c.name in rules.ranges, c.kind != ELITE, -c.pf))
        return [chief, *troops[: rules.command(s, chief.name)]]

    def best_activation(self) -> tuple[float, str]:
        rules, s = self.rules, self.s
        best, tried = (0.0, ""), set[object]()
        burdens = [
            name for name, at in self.markers.items() if rules.controller(s, at) == self.seat
        ]
        ready = rules.ready_leaders(s, self.seat).values()
        for zone, chief in sorted(ready, key=lambda at: rules.generalship(s, at[1]), reverse=True):
            force = self.host_of(zone, chief)
            # A zone's best leader may be of the wrong faith for a marker, where another is not.
            errands = tuple([name for name in burdens if rules.can_remove(name, force)])
            if (zone, chief.people, errands) in tried or (
                not errands and (zone, chief.people) in tried
            ):
                continue
            tried |= {(zone, chief.people, errands), (zone, chief.people)}
            if chief.inside:
                foes = rules.field_foes(s, zone, self.seat, chief.people)
                worth = rules.battle_worth(
                    force, foes, rules.modifier_against(s, zone, force, foes, "")
                )[1]
            else:
                mp = rules.FORCE_MP if force[1:] else rules.LEADERS_MP
                aim = self.objective(zone, force, mp, sailing=rules.could_sail(s, zone, force))
                worth = (
                    aim.worth if aim.first_step or aim.mp or self.has_marker(zone, force) else 0.0
                )
            best = max(best, (worth, chief.name))
        return best

    def has_marker(self, zone: str, force: Stack) -> bool:
        return zone in self.markers.values() and self.presence(zone, force) > 0
