"""Hellenization: the game moved to ancient Greece. Its author numbered the two new calamities."""

from collections.abc import Callable

from typing_extensions import override

from duralex.engine import Amounts, Choose, Parts, Together, clause, step, total
from duralex.engine.files import read_table
from duralex.engine.menus import Action, because

from ..game import Civilization
from ..rules.abilities import Ability, needing
from ..rules.calamities import Effect
from ..rules.effects import spelt
from ..state import Player, State, Units
from ..tables import DATA, Advance, Calamity, Commodity

DROUGHT, SEA_PEOPLE, COLONIZATION = "Drought", "Sea People", "Colonization"

_CARDS = read_table(DATA / "greek_calamities.csv", Calamity)
_NO_LANDING = because(
    "28.523", "They must land at a coastal city of the victim's, or else on his coast."
)
_NOT_EXPOSED = because("", "You do not have so many tokens above the lowered limit in {}.")

Exposure = dict[str, int]
"""A player's tokens that are above the lowered limit, by area."""


def in_place_of(name: str, new: Calamity, cards: dict[str, Calamity]) -> dict[str, Calamity]:
    old = spelt(name, cards)
    return {card.name: card for card in [new if n == old else c for n, c in cards.items()]}


class Drought(Civilization, id="drought"):
    """Drought takes the place of Flood, and the map has no flood plains."""

    DROUGHT_CARD: Calamity = _CARDS[DROUGHT]
    DROUGHT_LOWERS = 1
    DROUGHT_LOSS = 12
    DROUGHT_ASSIGNED = 10
    DROUGHT_MOST_EACH = 8

    @override
    @clause("H1", "Drought", replaces="28.51")
    def calamity_cards(self) -> dict[str, Calamity]:
        """Drought (28.511 to 28.513) takes the place of Flood, since the rivers of Greece are short
        and its climate is hot. The map has no flood plains. [variant]

        R1. Each new calamity has the stack of the one that it replaces, and is tradable if that one
        was. It has that one's rule number, and only 28.521 speaks of trading. [reconstructed]
        """
        return in_place_of("Flood", self.DROUGHT_CARD, super().calamity_cards())

    @override
    def flood_plain(self, area: str) -> str:
        return ""

    @override
    def calamity_effects(self) -> dict[str, Effect]:
        return super().calamity_effects() | {DROUGHT: self.drought}

    @clause("28.511", "Drought: the limits fall")
    def drought_limit(self, s: State, p: Player, area: str) -> int:
        """While the calamity lasts, the population limit of every area is {DROUGHT_LOWERS} lower.
        [variant]

        R2. It lasts only while the card is resolved. It causes no conflict, and an excess that is
        not removed stays. Otherwise its caps would mean nothing. [reconstructed]

        R3. The limit that falls is that of 24.5, and it stops at 0. An area may be emptied.
        [reconstructed]

        R4. Agriculture still raises the limit. No other advance matters, not even Engineering: the
        variant lists none. [reconstructed]
        """
        return max(0, self.limit(s, p, area) - self.DROUGHT_LOWERS)

    @clause("28.511")
    def tell_of_drought(self, s: State) -> None:
        s.tell("Every population limit falls by {0} while it lasts.", self.DROUGHT_LOWERS)

    @clause("28.512")
    def excess(self, s: State, p: Player, area: str) -> int:
        """R6. An area's excess counts everybody's tokens, barbarians too. The victim's exposure is
        as much of each excess as he has tokens there. What is left after his loss is charged to the
        neighbours who are there. If several are, he says whose token is the one too many, but names
        nobody who is already exposed to the most that he can be given, while he could name another.
        A neighbour's exposure is the sum of his charges. [reconstructed]

        R7. Only tokens are lost, and an area with a city is left alone, even if Public Works keeps
        a token there. Support is checked later, under 29.2. [reconstructed]
        """
        everybody = sum([side.tokens.get(area, 0) for side in s.sides])
        return 0 if s.city_owner(area) else max(0, everybody - self.drought_limit(s, p, area))

    def exposure(self, s: State, p: Player) -> Exposure:
        """As if nobody else could be charged."""
        return {a: n for a, held in p.tokens.items() if (n := min(held, self.excess(s, p, a)))}

    async def charge(self, s: State, neighbours: list[Player]) -> dict[int, Exposure]:
        """Each neighbour's exposure, by R6."""
        exposures, contested = {p.seat: self.exposure(s, p) for p in neighbours}, {}
        for area in dict.fromkeys([area for each in exposures.values() for area in each]):
            sharers = [seat for seat, each in exposures.items() if area in each]
            excess = self.excess(s, s.players[sharers[0]], area)
            if sum([exposures[seat][area] for seat in sharers]) > excess:
                contested[area] = excess, {seat: exposures[seat].pop(area) for seat in sharers}
        for area, (excess, held) in contested.items():
            for _ in range(excess):
                there = [seat for seat in held if exposures[seat].get(area, 0) < held[seat]]
                room = [n for n in there if sum(exposures[n].values()) < self.DROUGHT_MOST_EACH]
                charged = exposures[await self.whose_excess(s, area, room or there)]
                charged[area] = charged.get(area, 0) + 1
        return exposures

    @clause("28.513")
    async def whose_excess(self, s: State, area: str, seats: list[int]) -> int:
        prompt, facts = "{0}: whose token is one too many in {1}?", (s.blow.name, area)
        return await Choose(s.blow.victim, "whose", prompt, seats, "{0:seat}", facts=facts)

    @clause("28.513", "Drought: the neighbours")
    def neighbours(self, s: State, p: Player) -> list[Player]:
        """Secondary victims lose {DROUGHT_ASSIGNED} unit points that are above the limit. Only the
        primary victim's neighbours can be picked. He shares out the loss as he likes, with a
        maximum of {DROUGHT_MOST_EACH}, and must share out all of it if he can. Each secondary
        victim picks his own losses. [variant]

        R8. A neighbour has a unit in an area where the victim has one, or in an area adjacent to it
        by land or water, before anything is removed. Ships and open seas make no neighbours.
        [reconstructed]

        R9. The maximum is for each secondary victim, as in Famine. As a maximum for all, it would
        contradict the total. [reconstructed]

        R10. Nobody can be given more than his exposure (R6). What cannot be given lapses.
        [reconstructed]

        R11. A neighbour loses from any area where he is exposed, even if the victim loses nothing.
        The variant limits the players, and not the areas. [reconstructed]
        """
        near = [*p.areas, *self.lands(s).next_to(p.areas)]
        return [other for other in self.bystanders(s) if any(map(other.is_in, near))]

    @clause("28.512", "Drought: the victim")
    async def drought(self, s: State, p: Player) -> None:
        """The primary victim must remove his tokens that are above the limit, up to a maximum of
        {DROUGHT_LOSS}. Cities are not affected. [variant]

        R5. He removes exactly that maximum or his exposure (R6), whichever is less. He picks the
        tokens, and takes no area below its lowered limit. Unlike in 27.6, he does so before he
        shares anything out, in the order of the variant's clauses. [reconstructed]
        """
        self.tell_of_drought(s)
        neighbours, own = self.neighbours(s, p), self.exposure(s, p)
        loss = min(total(self.modified(s, p, self.DROUGHT_LOSS)), sum(own.values()))
        s.tell("{0:seat} has {1:#token} above the limits.", p.seat, sum(own.values()))
        self.destroy(s, p, Units(await self.parch(s, p.seat, own, loss)))
        exposures = await self.charge(s, neighbours)
        caps = {n: min(self.DROUGHT_MOST_EACH, sum(each.values())) for n, each in exposures.items()}
        await self.parch_neighbours(s, await self.share_drought(s, caps), exposures)

    def parch(self, s: State, seat: int, exposure: Exposure, loss: int) -> Amounts:
        loss = min(loss, sum(exposure.values()))
        prompt, facts = "{1}: lose {0:#token} from above the lowered limits.", (loss, s.blow.name)
        return Amounts(seat, "parch", prompt, exposure, loss, loss, facts=facts, why=_NOT_EXPOSED)

    @clause("28.513")
    async def share_drought(self, s: State, caps: dict[int, int]) -> dict[int, int]:
        return await self.assign(s, self.DROUGHT_ASSIGNED, caps, "token")

    @clause("28.513")
    async def parch_neighbours(
        self, s: State, shares: dict[int, int], exposures: dict[int, Exposure]
    ) -> None:
        dues = {seat: total(self.modified(s, s.players[seat], n)) for seat, n in shares.items()}
        losses = await Together(
            list(dues), lambda seat: self.parch(s, seat, exposures[seat], dues[seat])
        )
        for seat, tokens in losses.items():
            self.destroy(s, s.players[seat], Units(tokens))


class SeaPeople(Civilization, id="sea-people"):
    """The Sea People take the place of the Barbarian Hordes, and land on any coast."""

    SEA_PEOPLE_CARD: Calamity = _CARDS[SEA_PEOPLE]
    SEA_PEOPLE = 15

    @override
    @clause("H2", "The Sea People", replaces="28.52")
    def calamity_cards(self) -> dict[str, Calamity]:
        """The Sea People (28.521 to 28.5232) take the place of the Barbarian Hordes. They work in
        much the same way, and suit the history and a map that is mostly sea. [variant]
        The card has the stack of the one that it replaces, and is tradable (R1). [reconstructed]
        """
        return in_place_of("Barbarian Hordes", self.SEA_PEOPLE_CARD, super().calamity_cards())

    @override
    def calamity_effects(self) -> dict[str, Effect]:
        return super().calamity_effects() | {SEA_PEOPLE: self.sea_people}

    @override
    def raids(self) -> list[Callable[..., object]]:
        return [*super().raids(), self.land]

    @clause("28.521", "Sea People: the controller")
    def sea_king(self, s: State) -> int:
        """The player who traded the card controls the Sea People. If it was not traded to the
        victim, the player with fewest cities does, even if that is the victim. [variant]

        R12. If it was traded several times, the last to give it controls them, even if the victim
        was the one who drew it. [reconstructed]

        R13. Cities are counted when the card is resolved. None is the fewest, pirates do not count,
        and AST order breaks ties. [reconstructed]
        """
        trader = s.blow.trader
        seat = self.with_fewest_cities(s)[0].seat if trader is None else trader
        s.tell("{0:seat} controls the {1}.", seat, s.blow.name)
        return seat

    @clause("28.5221", "Sea People: advances that draw them", table="Sea People")
    def drawn_by(self, changes: Parts) -> Parts:
        """There are five more for each of Politics, Provincial Empire and Colonization that the
        primary victim holds. These add up. [variant]
        """
        return [part for part in changes if part[0] > 0]

    @clause("28.5222", "Sea People: Monarchy")
    def deterred_by(self, changes: Parts) -> Parts:
        """There are five fewer if the primary victim holds Monarchy. [variant]

        R22. This adds up with 28.5221, since neither clause excludes the other. [reconstructed]
        """
        return [part for part in changes if part[0] < 0]

    @clause("28.522", "Sea People: their number")
    async def sea_people(self, s: State, p: Player) -> None:
        """The Sea People are {SEA_PEOPLE} barbarian tokens. [variant]"""
        controller = self.sea_king(s)
        base, *changes = self.modified(s, p, self.SEA_PEOPLE)
        parts = [base, *self.drawn_by(changes), *self.deterred_by(changes)]
        s.tell("The {2} are {0:#token}{1:parts}.", total(parts), parts, s.blow.name)
        if total(parts):
            s.then(step(self.land, controller, total(parts), ""))

    @clause("28.523", "Sea People: the landing")
    async def land(self, s: State, seat: int, number: int, start: str) -> None:
        """They invade any coastal area: one with a city of the victim's if they can, and otherwise
        one with his tokens. If they have nowhere to land, the calamity has no effect. [variant]

        R14. The controller picks, and only among the coastal areas where the victim has units.
        Otherwise they would never lack a place. [reconstructed]

        R16. They must land at a city even if they are too few to take it, and are then removed
        (23.32). The variant has no test of strength. [reconstructed]

        R17. They do not split up. All land in one area, and join any barbarians that are there.
        [reconstructed]
        """
        victim, name = s.players[s.blow.victim], s.blow.name
        targets = self.targets(victim, self.on_the_coast(victim.areas))
        if not targets:
            self.move_barbarians(s, number, start, "")
            s.tell("With nowhere to land, {0} of the {1} sail away.", number, name)
            return
        prompt, facts = "Where do {0} of the {2} land on {1:seat}?", (number, victim.seat, name)
        area = await Choose(
            seat, "invade", prompt, targets, facts=facts, always=True, why=_NO_LANDING
        )
        await self.disembark(s, seat, number, start, area)

    @clause("28.523")
    async def disembark(self, s: State, seat: int, number: int, start: str, area: str) -> None:
        name = s.blow.name
        self.move_barbarians(s, number, start, area)
        if start:
            s.tell("{0} of the {2} sail on {1:path}.", number, [start, area], name)
        else:
            s.tell("{0} of the {2} land in {1}.", number, area, name)
        self.sail_on(s, seat, await self.ravage(s, area), area)

    @clause("28.5231", "Sea People: the fight")
    async def ravage(self, s: State, area: str) -> int:
        """As soon as they land, conflict is resolved between them and all units in the area, even
        those that are not the primary victim's. [variant]

        R20. The defenders can use Metalworking, Engineering, Advanced Military and Naval Warfare.
        Diplomacy and Cultural Ascendancy do not stop a landing. The Sea People have no advances,
        and take no card or pillage. [reconstructed]

        R21. The controller's own units fight if they are there, and no nation is safe for living on
        an island. [reconstructed]
        """
        return await self.overrun(s, area)

    @clause("28.5232", "Sea People: the survivors")
    def sail_on(self, s: State, seat: int, excess: int, area: str) -> None:
        """After the fight, all the survivors that are above the population limit repeat 28.523.
        [variant]

        R15. Their next area need not be adjacent, but it must be coastal, and cities come first
        again. 28.523 has no distance in it. [reconstructed]

        R18. It ends when none are above the limit, or they have no target; those who have none are
        removed. A landing that leaves an excess has cleared the victim out of its area, so the
        targets do run out. [reconstructed]

        R19. As many as the printed limit stay in each area, as ordinary barbarians (1.3) whom
        nobody controls. [reconstructed]
        """
        if stay := s.neutral.tokens.get(area, 0) - excess:
            s.tell("In {0} they leave {1:#barbarian}.", area, stay)
        if excess:
            s.then(step(self.land, seat, excess, area))


class Colonization(Civilization, id="colonization"):
    """A new advance, which draws the Sea People. Its price and its ability are stand-ins."""

    GREEK_ADVANCES: dict[str, Advance] = read_table(DATA / "greek_advances.csv", Advance)
    COLONY_RANGE = 4

    @override
    @clause("H3", "Colonization", amends="29.1 29.4", table="GREEK_ADVANCES")
    def advance_cards(self) -> dict[str, Advance]:
        """Colonization is an advance, and makes the Sea People worse for its holder (28.5221).
        [variant]
        We know no more of it. Its cost, groups, credits and special ability are stand-ins.
        [reconstructed]
        """
        return dict(sorted((super().advance_cards() | self.GREEK_ADVANCES).items()))

    @override
    def abilities(self) -> list[Ability]:
        return [Action(COLONIZATION, self.colonize, needing(self.colonies)), *super().abilities()]

    def colonies(self, s: State, p: Player) -> list[str]:
        ports, occupied = self.on_the_coast(p.cities), s.occupied()
        reached = {a: 0 for port in ports for a in self.routes(s, p, port, self.COLONY_RANGE)}
        return [area for area in reached if area not in occupied and self.room(s, p, area)]

    @clause("H3")
    async def colonize(self, s: State, p: Player) -> None:
        """As a special ability, put tokens from stock in one empty coastal area, up to its limit.
        It must be within {COLONY_RANGE} water borders of a coastal city of yours, and the way may
        cross an open sea only with Astronavigation. [reconstructed]
        """
        self.settle(s, p, await self.pick_area(p, COLONIZATION, "settle", self.colonies(s, p)))


class GreekDeck(Civilization, id="greek-deck"):
    """Other commodities, in other numbers. All of them are stand-ins."""

    GREEK_COMMODITIES: dict[str, Commodity] = read_table(DATA / "greek_commodities.csv", Commodity)

    @override
    @clause("H5", "The Greek deck", replaces="4.1", table="GREEK_COMMODITIES")
    def commodity_cards(self) -> dict[str, Commodity]:
        """Hellenization changes the distribution of the trade cards. [variant]
        We do not know how. This deck is a stand-in, with the counts of Advanced Civilization's. It
        has nine stacks, and a commodity's face value is the number of its stack. [reconstructed]
        """
        return self.GREEK_COMMODITIES


AMENDMENTS = Drought, SeaPeople, Colonization, GreekDeck
