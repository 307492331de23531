"""Which advances the steady bot buys, and which cards it keeps."""

from collections.abc import Iterator
from functools import cached_property

from duralex.engine.counts import Counts, minus

from ..rules.names import CIVIL_WAR
from ..state import Player
from .appraisal import USES
from .trading import Trading

_OPENINGS_TRIED = 4


class Shopping(Trading):
    @cached_property
    def merits(self) -> dict[str, float]:
        """What each advance is worth to anybody."""
        weights = self.weights
        merits = {
            name: weights.point * self.tier(name)
            + weights.credit * (sum(advance.credits.values()) + advance.free_credits)
            + sum([USES.get(effect, 0) for effect in self.counts_as[name]])
            for name, advance in self.advances.items()
        }
        for name, bearings in self.bearings.items():
            for calamity, changes in bearings.items():
                if self.rule_of[calamity] != CIVIL_WAR:
                    merits[name] += weights.softening if min(changes) < 0 else -weights.softening
        return merits

    def basket_worth(self, p: Player, basket: list[str]) -> float:
        weights, worth = self.weights, sum([self.merits[name] for name in basket])
        soon = self.epoch_at(p, p.space + weights.foresight).costing
        for epoch in self.EPOCHS.values():
            if (short := epoch.advances - self.costing(p, epoch.costing)) > 0:
                filled = sum([self.advances[name].cost >= epoch.costing for name in basket])
                urgency = weights.next_epoch if epoch.costing <= soon else weights.later_epoch
                worth += urgency * min(short, filled)
        return worth

    def baskets(self, p: Player) -> Iterator[list[str]]:
        """From each of the best openings, the best value for money until the money is gone."""
        prices, means = self.prices(p), self.means(p)

        def by_value(basket: list[str]) -> list[str]:
            before = self.basket_worth(p, basket)
            return sorted(
                self.affordable(prices, basket, means),
                key=lambda name: prices[name] - self.basket_worth(p, [*basket, name]) + before,
            )

        for first in by_value([])[:_OPENINGS_TRIED]:
            basket = [first]
            yield basket
            while more := by_value(basket):
                basket = [*basket, more[0]]
                yield basket

    def best_basket(self, p: Player) -> list[str]:
        prices, hand = self.prices(p), self.sets(p.hand)
        last_turn = p.space + 1 >= self.last_space(p)

        def outcome(basket: list[str]) -> float:
            left = minus(hand, self.cheapest_payment(p, self.bill(prices, basket)))
            left = minus(left, self.worst_cards(left, sum(left.values()) - self.hand_limit(p)))
            kept = sum([self.holding(card, number) for card, number in left.items()])
            return self.basket_worth(p, basket) + self.weights.savings * kept * (not last_turn)

        return max([[], *self.baskets(p)], key=outcome)

    def worst_cards(self, hand: Counts, number: int) -> dict[str, int]:
        return self.least_missed(hand, number, {})
