"""The map as one player weighs it at one moment."""

from functools import cached_property
from math import sqrt

from duralex.engine.board import within

from ..rules.names import best_first
from ..state import FLEET, INFANTRY, INVADERS, LEADER, Piece, Player, State
from .appraisal import NO_FORCE, Appraisal, Force


class Survey:
    def __init__(self, rules: Appraisal, s: State, p: Player) -> None:
        self.rules, self.s, self.p = rules, s, p
        self.horizon, self.tp = rules.horizon(s), rules.tp_worth(s)
        self.ours: dict[str, Force] = {}
        self.theirs: dict[str, Force] = {}
        self.allied: dict[str, int] = {}
        self.occupant: dict[str, int] = {}
        for area, stack in s.board.items():
            for piece in stack:
                if piece.kind == FLEET:
                    continue
                force = rules.unit_forces[piece.kind]
                if piece.seat == p.seat or piece.lent:
                    self.ours[area] = self.ours.get(area, NO_FORCE) + force
                elif piece.seat in p.allies:
                    self.allied[area] = self.allied.get(area, 0) + force.units
                else:
                    self.theirs[area] = self.theirs.get(area, NO_FORCE) + force
                    self.occupant[area] = piece.seat
        self._pulls: dict[str, float] = {}
        self._gains: dict[tuple[str, Force], float] = {}
        self._standing: dict[str, float] = {}
        self._berths: dict[tuple[str, int], dict[str, int]] = {}

    @cached_property
    def spites(self) -> dict[int, float]:
        """What each player's loss is worth: the more he holds, the more."""
        held = dict.fromkeys(range(len(self.s.players)), 0)
        for area, stack in self.s.board.items():
            if stack[0].seat >= 0:
                held[stack[0].seat] += self.rules.AREAS[area].value
        average = sum(held.values()) / len(self.s.clockwise(0))
        w = self.rules.weights
        return {seat: w.rival * (held[seat] / (average or 1)) ** w.envy for seat in held}

    def prize(self, province: str) -> float:
        return self.rules.AREAS[province].value * self.horizon

    @cached_property
    def threats(self) -> dict[str, Force]:
        """For each province, the strongest enemy army that could march into it."""
        rules, s = self.rules, self.s
        order = [each.seat for each in s.clockwise(s.initial)]
        threats: dict[str, Force] = {}
        for enemy in rules.enemy_players(s, self.p):
            if not rules.turns_left(s) and order.index(enemy.seat) < order.index(self.p.seat):
                continue
            stops = rules.hostile_areas(s, enemy)
            for area, pieces in s.forces(enemy.seat).items():
                army = self._field_army(enemy, pieces)
                if army.units:
                    mp = rules.LEADER_MP if army.leaders else rules.UNITS[INFANTRY].mp
                    for province in within(
                        rules.overland, area, mp, rules.entry_costs, stops=stops
                    )[0]:
                        if army.power > threats.get(province, NO_FORCE).power:
                            threats[province] = army
        return threats

    def _field_army(self, enemy: Player, pieces: list[Piece]) -> Force:
        """What a stack could send out, leaving a garrison. A leader will have bought more."""
        troops = best_first(piece for piece in pieces if piece.kind != FLEET)
        if troops and troops[0].kind == LEADER:
            return self.rules.force(troops) + self.rules.unit_forces[INFANTRY]
        return self.rules.force(troops[:-1])

    def pull(self, province: str) -> float:
        """The best that there is to take, the nearer the better."""
        if province not in self._pulls:
            self._pulls[province] = self.horizon * next(
                (
                    lure
                    for lure, target in self.rules.lures[province]
                    if target in self.theirs or not (target in self.ours or target in self.allied)
                ),
                0.0,
            )
        return self._pulls[province]

    def worth(self, province: str, ours: Force) -> float:
        """What it is worth to end the movement with a force in a province."""
        rules, w = self.rules, self.rules.weights
        theirs = self.theirs.get(province, NO_FORCE)
        if not ours.units:
            return -w.leader * ours.leaders * (1.0 if theirs.units else w.aggression)
        prize = self.prize(province)
        if allied := self.allied.get(province):
            if ours.units >= allied and self.rules.controller(self.s, province) != self.p.seat:
                return -prize  # It would cost him the ally.
            prize *= ours.units > allied
        worth = w.escort * ours.leaders * sqrt(ours.units)
        worth += w.pull * self.pull(province) * (ours.units - bool(prize) + ours.leaders)
        if threat := self.threats.get(province):
            danger = w.aggression * rules.odds(threat, ours)
            worth -= danger * (w.leader * ours.leaders + self.tp * ours.price)
            prize *= 1 - danger
        if not (theirs.units or theirs.leaders):
            return worth + prize
        return worth + self._battle(province, ours, theirs, prize)

    def _battle(self, province: str, ours: Force, theirs: Force, prize: float) -> float:
        rules, w = self.rules, self.rules.weights
        seat, odds = self.occupant[province], rules.odds(ours, theirs)
        spoils = prize
        if seat >= 0:
            spite = self.spites[seat]
            spoils += spite * (self.prize(province) * bool(theirs.units) + self.tp * theirs.price)
            spoils += spite * w.leader * theirs.leaders
        cost = rules.toll(ours, theirs) * (self.tp * ours.price + w.least_gain)
        fight = odds * spoils - cost - (1 - odds) * w.leader * ours.leaders
        if seat == INVADERS and ours.units > theirs.units:
            return max(fight, prize)
        return fight if odds >= w.attack_at else min(fight, -w.least_gain)

    def gain(self, province: str, arriving: Force) -> float:
        gain = self._gains.get((province, arriving))
        if gain is None:
            ours = self.ours.get(province, NO_FORCE)
            if province not in self._standing:
                self._standing[province] = self.worth(province, ours)
            gain = self.worth(province, ours + arriving) - self._standing[province]
            self._gains[province, arriving] = gain
        return gain

    def loss(self, province: str, leaving: Force) -> float:
        return -self.gain(province, NO_FORCE - leaving)

    def berths(self, area: str, mp: int) -> dict[str, int]:
        """Where fleets could lie, and what it would cost to get there."""
        if (area, mp) not in self._berths:
            costs, _ = self.rules.courses(self.s, self.p, area, mp)
            seas = {name: cost for name, cost in costs.items() if name in self.rules.seas}
            self._berths[area, mp] = {area: 0} | seas
        return self._berths[area, mp]

    def is_free(self, province: str) -> bool:
        held = self.ours.get(province, NO_FORCE).units or self.allied.get(province)
        return not (held or self.theirs.get(province, NO_FORCE).units)
