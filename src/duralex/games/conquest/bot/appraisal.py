"""What money, chaos, markers and armies are worth to a player, in VP."""

from collections.abc import Mapping
from math import sqrt

from msgspec import Struct

from duralex.engine.counts import Counts, minus, only, plus

from ..rules.influence import TOKEN, markers_of
from ..rules.season import Season
from ..state import CITY, FIGHTERS, Player, Side, State


class Weights(Struct, frozen=True):
    talent: float = 0.3
    """A talent, while the purse holds less than `purse`."""
    purse: int = 50
    spare_talent: float = 0.08
    later_season: float = 0.65
    """How much of a gain is expected to last into each later season."""
    rival: float = 0.35
    """What a rival's loss is worth, against the same gain of one's own."""
    foothold: float = 0.5
    """The worth of a share of a province's markers, beyond the place that it holds today."""
    chaos: float = 0.5
    threshold: float = 1.5
    """Being past a level of unrest at which trouble starts."""
    unit: float = 3.2
    """A unit, to a player who has none. It falls as the army nears `army`."""
    army: int = 26
    exposure: float = 0.4
    """The chance that markers with no unit are taken."""
    patience: float = 0.55
    """The worth of a gain that needs one more action."""
    senator: float = 1.5
    """One vote in hand."""
    appetite: float = 2.4
    """How many times that a vote is worth to a player who has no senator."""
    attack_at: float = 0.62
    """The least chance of winning at which to attack."""
    retreat_at: float = 0.25
    highest_bid: int = 10


class Appraisal(Season):
    weights = Weights()

    def horizon(self, s: State) -> float:
        """How many scorings a lasting gain is good for."""
        return 1 + self.weights.later_season * (self.SEASONS - s.season)

    def turns_left(self, s: State) -> int:
        """A player's turns after this round."""
        return (self.SEASONS - s.season + 1) * self.ROUNDS_PER_SEASON - s.round

    def future(self, s: State) -> float:
        """From 1 down to 0 as the game runs out of time to use money and troops."""
        return min(1.0, self.turns_left(s) / 4)

    def money_worth(self, s: State, p: Player, change: int) -> float:
        w = self.weights
        needed = min(p.talents + change, w.purse) - min(p.talents, w.purse)
        return (needed * w.talent + (change - needed) * w.spare_talent) * self.future(s)

    def income_worth(self, s: State, talents: int) -> float:
        return talents * (self.SEASONS - s.season) * self.weights.talent / 2

    def chaos_dread(self, p: Player, level: int) -> float:
        """What a level of chaos costs in itself. Amendments that punish it add to this."""
        return self.weights.chaos * level

    def pass_relief(self) -> int:
        return 0

    def chaos_cost(self, s: State, p: Player, change: int) -> float:
        """Negative for relief."""
        others = [other.chaos for other in s.players if other is not p]
        nearness = max(s.round, 1) / self.ROUNDS_PER_SEASON

        def cost(level: int) -> float:
            place = len({other for other in others if other > level})
            penalty = self.CHAOS_PENALTIES[place : place + 1] if level else ()
            return self.chaos_dread(p, level) * max(self.future(s), 0.3) + nearness * sum(penalty)

        return cost(max(0, p.chaos + change)) - cost(p.chaos)

    def standing(self, s: State, p: Player, province: str, markers: Mapping[int, int]) -> float:
        """What a province would be worth to a player if these were the markers in it."""
        pays, w = self.AREAS[province].vp_by_place, self.weights
        worth = 0.0
        for seat, place in self.places(s, {seat: n for seat, n in markers.items() if n}).items():
            worth += sum(pays[place : place + 1]) * (1 if seat == p.seat else -w.rival)
        mine = markers.get(p.seat, 0)
        worth += w.foothold * self.future(s) * pays[0] * mine / (sum(markers.values()) + 1)
        return worth * self.horizon(s) + self.income_worth(s, mine * self.INCOME_PER_MARKER)

    def markers_worth(self, s: State, p: Player, province: str, change: int) -> float:
        now = s.markers_in(province)
        then = {**now, p.seat: now.get(p.seat, 0) + change}
        return self.standing(s, p, province, then) - self.standing(s, p, province, now)

    def stake(self, s: State, p: Player, province: str) -> float:
        """What it is worth to keep a unit with one's markers."""
        if province not in p.markers:
            return 0.0
        return -self.weights.exposure * self.markers_worth(s, p, province, -p.markers[province])

    def city_worth(self, s: State) -> float:
        return self.income_worth(s, self.INCOME_PER_CITY) + 2 * self.horizon(s)

    def best_purchase(
        self, s: State, p: Player, province: str, on_sale: Counts
    ) -> tuple[float, dict[str, int]]:
        """The most profitable way to buy influence: from the strongest rival down, then tokens."""
        markers = s.markers_in(province)
        before = self.standing(s, p, province, markers)
        rivals = sorted(markers, key=markers.__getitem__, reverse=True)
        queue: list[tuple[str, int | None]] = [(markers_of(seat), seat) for seat in rivals]
        bought: dict[str, int] = {}
        best, cost, bonus = (-1e9, bought), 0, 0.0
        for thing, seller in (CITY, None), *queue, (TOKEN, None):
            price = self.TOKEN_PRICE if thing == TOKEN else self.TAKEOVER_PRICE
            for _ in range(on_sale.get(thing, 0)):
                if cost + price > p.talents:
                    break
                cost += price
                bought = plus(bought, {thing: 1})
                if thing == CITY:
                    bonus = self.city_worth(s)
                else:
                    markers[p.seat] = markers.get(p.seat, 0) + 1
                if seller is not None:
                    markers[seller] -= 1
                gain = self.standing(s, p, province, markers) - before + bonus
                if (profit := gain + self.money_worth(s, p, -cost)) > best[0]:
                    best = profit, bought
        return best

    def unit_worth(self, s: State, p: Player, more: int = 0) -> float:
        units = more + sum(n for f in p.forces.values() for n in only(f, FIGHTERS).values())
        return self.weights.unit * max(0.1, 1 - units / self.weights.army) * self.future(s)

    def strength(self, units: Counts, dice: int) -> float:
        """Hits a round times hits it can take, which by Lanchester's law decides a long fight."""
        hits = 0.0
        for kind, number in units.items():
            expected = dice * self.DIE_FACES.count(kind) / len(self.DIE_FACES)
            hits += expected * number / (number + expected / 2)
        return hits * sum(units.values())

    def side_strength(self, s: State, area: str, side: Side) -> float:
        return self.strength(self.units(s, area, side), self.dice(s, area, side)[0])

    def chance(self, ours: float, theirs: float) -> float:
        return ours**2 / (ours**2 + theirs**2) if ours else 0.0

    def attack_worth(self, s: State, p: Player, area: str, enemy: int | None, ours: float) -> float:
        """An attack of a given strength on an enemy, or on barbarians."""
        if enemy is None:
            side = self.horde(area)
        else:
            allies = [seat for seat in self.opponents(s, p, area) if seat != enemy]
            side = Side((enemy, *allies), defending=True)
        theirs = self.side_strength(s, area, side)
        chance = self.chance(ours, theirs)
        if chance < self.weights.attack_at:
            return -1.0
        loot = self.MENACES[area].vp if enemy is None else self.loot(s, p, area, s.players[enemy])
        killed = sum(self.units(s, area, side).values())
        losses = killed * sqrt(theirs / ours) * self.unit_worth(s, p) / 2
        defeat = self.chaos_cost(s, p, self.DEFEAT_CHAOS) + 2 * self.stake(s, p, area)
        return chance * loot - (1 - chance) * defeat - losses

    def loot(self, s: State, p: Player, area: str, enemy: Player) -> float:
        w = self.weights
        loot = w.rival * w.unit * self.future(s) * sum(enemy.force(area).values())
        if s.cities.get(area) == enemy.seat:
            loot += self.city_worth(s)
        if area in enemy.markers and (self.turns_left(s) or s.actions_left > 1):
            on_sale = {markers_of(enemy.seat): enemy.markers[area]}
            loot += w.patience * max(0.0, self.best_purchase(s, p, area, on_sale)[0])
        return loot

    def marching_group(self, p: Player, origin: str, threatened: bool) -> dict[str, int]:
        """Everybody, less a garrison for the markers and an officer if there is one to spare."""
        force = p.forces[origin]
        if origin not in p.markers:
            return dict(force)
        units = only(force, FIGHTERS)
        count = sum(units.values())
        stay = self.cheapest(units, min(count - 1, count // 3 if threatened else 2) if count else 0)
        officers = minus(force, units)
        if stay and sum(officers.values()) > 1:
            stay[next(iter(officers))] = 1
        return minus(force, stay)
