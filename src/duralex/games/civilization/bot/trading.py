"""The steady bot in the market: it gathers sets, and hides its calamities among what it gives."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement
from math import prod
from typing import Any

from duralex.engine.barter import ACCEPT, DECLINE, WAIT, WITHDRAW, Barter
from duralex.engine.counts import Counts, bag_of, minus, only, plus
from duralex.engine.questions import Answer

from ..state import State
from .appraisal import Appraisal

_SETS_PURSUED = 3
_MAKEWEIGHTS = 2
_CARDS_CONSIDERED = 4


def counts_of(cards: tuple[str, ...] | list[str]) -> dict[str, int]:
    return {card: cards.count(card) for card in cards}


class Trading(Appraisal):
    def holding(self, card: str, number: int) -> float:
        """What it is worth to hold some of a card."""
        if card in self.faces:
            return self.faces[card] * number * (number + self.weights.promise)
        minor = self.is_minor(card)
        return -number * (self.weights.minor_calamity if minor else self.weights.major_calamity)

    def gain(self, hand: Counts, given: Counts, named: Counts, cards: int) -> float:
        """From giving some cards for a number of others, of which some are named."""
        after, weights = plus(minus(hand, given), named), self.weights
        unnamed = weights.unnamed_card - weights.suspicion * weights.major_calamity
        changes = [
            self.holding(card, after.get(card, 0)) - self.holding(card, hand.get(card, 0))
            for card in {**given, **named}
        ]
        return sum(changes) + unnamed * (cards - sum(named.values()))

    def least_missed(self, hand: Counts, number: int, keeping: Counts) -> dict[str, int]:
        """The cards that it would soonest part with, when it is about to get those in `keeping`."""
        given: dict[str, int] = {}
        for _ in range(number):
            left = minus(hand, given)

            def missed(card: str, left: Counts = left) -> float:
                held = left[card] + keeping.get(card, 0)
                return self.holding(card, held) - self.holding(card, held - 1)

            given = plus(given, {min(sorted(left), key=missed): 1})
        return given

    def filled(self, hand: Counts, named: Counts, cards: int, getting: Counts) -> dict[str, int]:
        hidden = cards - sum(named.values())
        return plus(named, self.least_missed(minus(hand, named), hidden, getting))

    def haggle(self, s: State, q: Barter) -> Answer:
        deals = []
        for number, terms in q.acceptable().items():
            give = self.filled(q.hand, terms.wanted, terms.wants, terms.named)
            deals.append((self.gain(q.hand, give, terms.named, terms.gives), number, give))
        gain, number, give = max(deals, key=lambda deal: deal[0], default=(0.0, 0, {}))
        if gain > 0:
            return {ACCEPT: number, "give": give}
        for lot in s.market.lots if s.market else ():
            terms = lot.terms
            if terms.seat == q.seat and self.gain(q.hand, lot.cards, terms.wanted, terms.wants) < 0:
                return {WITHDRAW: terms.number}
        made = self.OFFERS_PER_TURN - q.offers_left
        if q.can_offer() and made < self.weights.offers and (offer := self.next_offer(s, q, made)):
            return offer
        return next(({DECLINE: number} for number in q.declinable()), WAIT)

    def next_offer(self, s: State, q: Barter, made: int) -> dict[str, Any] | None:
        standing = [(t.to, t.wanted) for t in q.offers if t.seat == q.seat]
        ranked = sorted(self.possible_offers(s, q), key=lambda proposal: -proposal[0])
        fresh = [offer for _, offer in ranked if (offer.get("to"), offer["want"]) not in standing]
        # It has no memory of what was declined, so it goes down the list as it makes offers.
        return fresh[(made - len(standing)) // 2 % len(fresh)] if fresh else None

    def possible_offers(self, s: State, q: Barter) -> Iterator[tuple[float, dict[str, Any]]]:
        """Offers, each with what it would gain times the chance that it is taken."""
        weights = self.weights
        shown: dict[int, tuple[Counts, Counts]] = {}
        for terms in q.offers:
            if terms.seat in q.partners:
                named, sought = shown.get(terms.seat, ({}, {}))
                shown[terms.seat] = {**named, **terms.named}, {**sought, **terms.wanted}
        for seat, (named, sought) in shown.items():
            his = [t.number for t in q.offers if (t.seat, t.to) == (seat, q.seat)]
            for want in dict.fromkeys(combinations(bag_of(named), q.names)):
                for gain, offer in self.offer_for(q, counts_of(want), sought):
                    if tempting := sum([card in sought for card in bag_of(offer["name"])]):
                        offer |= {"to": seat, "counter": next(iter(his), None)}
                        yield gain * weights.known_chance * tempting, offer
        sought = {card: 1 for _, wanted in shown.values() for card in wanted}
        chances = self.chances(s, q)
        for want in combinations_with_replacement(chances, q.names):
            chance = prod(map(chances.__getitem__, want)) * weights.pair ** (q.names - len({*want}))
            for gain, offer in self.offer_for(q, counts_of(want), sought):
                yield gain * chance, offer

    def chances(self, s: State, q: Barter) -> dict[str, float]:
        """Its best sets and some makeweights, with the chance that a partner can spare one."""
        sets, cards = only(q.hand, self.faces), self.commodity_cards()
        best = sorted(sorted(sets), key=lambda card: -self.holding(card, sets[card]))
        cities = [len(s.players[seat].cities) for seat in q.partners]
        return {
            card: (1 - sets.get(card, 0) / max(1, cards[card].count))
            * (0.5 + sum([n >= self.faces[card] for n in cities]))
            / (1 + len(cities))
            for card in [*best[:_SETS_PURSUED], *list(self.faces)[:_MAKEWEIGHTS]]
        }

    def offer_for(
        self, q: Barter, want: Counts, sought: Counts
    ) -> Iterator[tuple[float, dict[str, Any]]]:
        """The most tempting offer for some cards that still leaves it better off."""
        spare = {c: n for c, n in q.hand.items() if c in self.faces and c not in want}
        cards = sorted(bag_of(spare), key=lambda c: (spare[c] - (c in sought), -self.faces[c], c))
        asked = sum([self.faces[card] for card in bag_of(want)])
        for name in dict.fromkeys(combinations(cards[:_CARDS_CONSIDERED], q.names)):
            named = counts_of(name)
            give = self.filled(q.hand, named, q.least, want)
            if (gain := self.gain(q.hand, give, want, q.least)) > 0:
                mean = max(0, asked - sum([self.faces[card] for card in name]))
                offer = {"give": give, "name": named, "want": want, "count": q.least}
                yield gain / (1 + self.weights.meanness * mean), offer
                return
