"""The best use of each action, and what it would gain."""

from collections.abc import Iterable
from typing import Any, TypeVar

from duralex.engine import total
from duralex.engine.board import explore
from duralex.engine.counts import Counts, only, plus

from ..rules.components import COIN
from ..state import CITY, FIGHTERS, GALLEY, GENERAL, UNITS, Player, Side, State
from ..tables import ConquestCard, SenateVote
from .appraisal import Appraisal

T = TypeVar("T")
Plan = tuple[float, Any]
NO_PLAN: Plan = -1e9, None


def best(plans: Iterable[tuple[float, T]]) -> Plan:
    return max(plans, key=lambda plan: plan[0], default=NO_PLAN)


class Plans(Appraisal):
    def plan_influence(self, s: State, p: Player) -> Plan:
        return best(
            (self.best_purchase(s, p, province, self.for_sale(s, p, province))[0], province)
            for province in self.markets(s, p)
        )

    def plan_attack(self, s: State, p: Player, area: str, ours: float | None = None) -> Plan:
        if ours is None:
            ours = self.side_strength(s, area, Side((p.seat,)))
        enemies: list[int | None] = [*self.opponents(s, p, area), *[None] * (area in s.menaces)]
        return best((self.attack_worth(s, p, area, enemy, ours), enemy) for enemy in enemies)

    def plan_battle(self, s: State, p: Player) -> Plan:
        return best((self.plan_attack(s, p, area)[0], area) for area in self.battlefields(s, p))

    def prospect(self, s: State, p: Player, province: str, force: Counts) -> float:
        """What an officer with this force could do there with one more action."""
        units = only(force, FIGHTERS)
        if not units:
            return 0.0
        purchase = 0.0
        if on_sale := self.for_sale(s, p, province):
            purchase = self.best_purchase(s, p, province, on_sale)[0]
        ours = self.strength(units, self.BASE_DICE + self.OFFICER_DICE)
        return max(0.0, purchase, self.plan_attack(s, p, province, ours)[0])

    def group_from(self, s: State, p: Player, origin: str) -> dict[str, int]:
        return self.marching_group(p, origin, bool(self.opponents(s, p, origin)))

    def arrival_worth(self, s: State, p: Player, province: str, group: Counts) -> float:
        if province not in self.key_provinces and province not in s.menaces:
            return 0.0
        there = p.force(province)
        worth = self.prospect(s, p, province, plus(there, group))
        if p.has_officer(province):
            worth -= self.prospect(s, p, province, there)
        worth *= self.weights.patience
        if only(group, FIGHTERS) and not p.has_unit(province):
            worth += self.stake(s, p, province)
        return worth

    def plan_march(self, s: State, p: Player, origin: str) -> Plan:
        group = self.group_from(s, p, origin)
        reach = [area for area in self.routes(s, p, origin) if area in self.provinces]
        gain, destination = best((self.arrival_worth(s, p, area, group), area) for area in reach)
        gain -= self.weights.patience * self.prospect(s, p, origin, p.forces[origin]) / 2
        if p.has_unit(origin) and only(group, FIGHTERS) == only(p.forces[origin], FIGHTERS):
            gain -= self.stake(s, p, origin)
        return gain, destination

    def plan_move(self, s: State, p: Player) -> Plan:
        return best(
            (self.plan_march(s, p, origin)[0], origin) for origin in p.areas_with_officers()
        )

    def plan_voyage(self, s: State, p: Player, origin: str) -> Plan:
        """Attack a weaker fleet, or give an army a crossing to somewhere it cannot reach."""
        hostile = self.hostile_areas(s, p)
        ours = self.side_strength(s, origin, Side((p.seat,)))
        reach = {camp: self.routes(s, p, camp) for camp in p.areas_with_officers()}

        def worth(zone: str) -> float:
            if zone in hostile:
                return float(self.plan_attack(s, p, zone, ours)[0])
            shores = self.coasts[zone]
            return self.weights.patience * max(
                (
                    self.arrival_worth(s, p, shore, self.group_from(s, p, camp))
                    for camp in reach
                    if camp in shores
                    for shore in shores
                    if shore != camp and shore not in reach[camp]
                ),
                default=0.0,
            )

        zones = [*explore(self.waterways, origin, stops=hostile), *[origin] * (origin in hostile)]
        return best((worth(zone), zone) for zone in zones)

    def plan_naval(self, s: State, p: Player) -> Plan:
        return best((self.plan_voyage(s, p, zone)[0], zone) for zone in p.areas_with(GALLEY))

    def plan_muster(self, s: State, p: Player, province: str) -> Plan:
        """Add the most profitable piece for as long as one is, and at least once."""
        bought: dict[str, int] = {}
        limits = {kind: self.can_recruit(s, p, province, kind) for kind in self.prices}
        profit, cost = 0.0, 0
        while True:
            spent = self.money_worth(s, p, -cost)
            gain, kind = best(
                (
                    self.piece_worth(s, p, province, kind, bought)
                    + self.money_worth(s, p, -cost - price)
                    - spent,
                    kind,
                )
                for kind, price in self.prices.items()
                if bought.get(kind, 0) < limits[kind] and cost + price <= p.talents
            )
            if kind is None or (bought and gain <= 0):
                return (profit, bought) if bought else NO_PLAN
            profit, cost, bought = profit + gain, cost + self.prices[kind], plus(bought, {kind: 1})

    def piece_worth(self, s: State, p: Player, province: str, kind: str, bought: Counts) -> float:
        force = plus(p.force(province), bought)
        if kind == CITY:
            return self.city_worth(s) if only(force, UNITS) else 0.0
        if kind == GALLEY:
            return 0.0 if p.areas_with(GALLEY) or GALLEY in bought else self.unit_worth(s, p)
        if kind == GENERAL:
            if p.has_officer(province) or GENERAL in bought:
                return 0.0
            opening = self.weights.patience * self.prospect(s, p, province, force)
            return opening + 12 * self.future(s) / (len(p.areas_with_officers()) + 1)
        worth = self.unit_worth(s, p, sum(bought.values()))
        if not only(force, UNITS):
            return worth + self.stake(s, p, province)
        # A kind that is missing from an army is a face of the die that goes to waste.
        worth *= 1 if kind in force else 1.8
        return worth * (1.3 if self.opponents(s, p, province) or p.has_officer(province) else 0.8)

    def plan_recruit(self, s: State, p: Player) -> Plan:
        gain, province = best((self.plan_muster(s, p, a)[0], a) for a in self.recruiting_grounds(p))
        return gain - self.chaos_cost(s, p, self.RECRUIT_CHAOS), province

    def plan_levy(self, s: State, p: Player) -> Plan:
        def worth(asked: int) -> float:
            talents = max(0, total(self.levy_yield(p, asked)))
            chaos = asked // self.TALENTS_PER_CHAOS
            # An empty purse also wastes the actions that follow.
            need = 2 if p.talents < 2 * self.TOKEN_PRICE else 1
            return need * self.money_worth(s, p, talents) - self.chaos_cost(s, p, chaos)

        return best((worth(asked), asked) for asked in range(COIN, self.LEVY_MOST + 1, COIN))

    def card_worth(self, s: State, p: Player, card: ConquestCard) -> float:
        uses = self.horizon(s) if card.type in ("lasting", "multi-use") else 1
        match card.effect:
            case "income":
                return self.income_worth(s, card.amount)
            case "talents":
                return self.money_worth(s, p, card.amount) * uses
            case "calm":
                return -self.chaos_cost(s, p, -card.amount) * uses
            case "markers":
                sites = self.clienteles(s, p, card)
                gains = [self.markers_worth(s, p, site, card.amount) for site in sites]
                return max(gains, default=0.0) * uses
            case "reinforce":
                return card.amount * self.unit_worth(s, p) * uses
            case "votes":
                return card.amount * self.weights.senator * uses * self.future(s)
            case "land dice" if not card.region:
                return 3.5 * uses * self.future(s)
            case "march" | "assassinate":
                return 4 * uses * self.future(s)
        return 1.5 * uses * self.future(s)

    def plan_card(self, s: State, p: Player) -> Plan:
        cards = [self.CARDS[name] for name in s.display if not self.bar_taking(p, name)]
        return best(
            (self.card_worth(s, p, card) + self.money_worth(s, p, -card.cost), card.name)
            for card in cards
        )

    def plan_use(self, s: State, p: Player) -> Plan:
        def worth(card: ConquestCard) -> float:
            if card.effect == "march":
                return float(self.plan_move(s, p)[0]) - 1
            if card.effect == "calm" and p.chaos < card.amount and self.turns_left(s):
                return -1.0
            return 1.0

        return best((worth(self.CARDS[name]), name) for name in self.usable_cards(s, p))

    def prize_worth(self, s: State, p: Player, vote: SenateVote) -> float:
        if vote.prize == "vp":
            return vote.amount
        if vote.prize == "talents":
            return self.money_worth(s, p, vote.amount)
        if vote.prize in UNITS:
            return vote.amount * self.unit_worth(s, p)
        sites = self.prize_sites(vote)
        return max(self.markers_worth(s, p, province, vote.amount) for province in sites)

    def likely_votes(self, p: Player) -> float:
        """What another player's hand is worth, going by the number of cards alone."""
        votes = sum(senator.votes * senator.count for senator in self.SENATORS.values())
        return len(p.senators) * votes / max(1, sum(each.count for each in self.SENATORS.values()))

    def plan_vote(self, s: State, p: Player) -> Plan:
        mine = self.senator_votes(p.senators)
        rival = max(self.likely_votes(other) for other in s.players if other is not p)
        chance = min(1.0, max(0.0, 0.55 + (mine - rival) / 6))
        cost = min(mine, rival + 1) * self.weights.senator * self.future(s)

        def worth(vote: SenateVote) -> float:
            prize = self.prize_worth(s, p, vote)
            return chance * (prize - cost) - (1 - chance) * self.weights.rival * prize

        return best(
            (worth(vote), name) for name, vote in self.VOTES.items() if name not in s.votes_called
        )

    def plan_senators(self, s: State, p: Player) -> Plan:
        number = self.affordable(p, self.SENATOR_PRICE, self.SENATORS_PER_ACTION)
        appetite = max(0.0, self.weights.appetite - len(p.senators) / 4) * self.future(s)
        worth = number * 2 * self.weights.senator * appetite
        return worth + self.money_worth(s, p, -number * self.SENATOR_PRICE), number

    def plan_pass(self, s: State, p: Player) -> Plan:
        return 0.5 - self.chaos_cost(s, p, -self.pass_relief()), None
