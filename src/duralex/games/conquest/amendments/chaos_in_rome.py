"""Chaos in Rome: a variant that makes every player mind his chaos, not only the worst."""

from collections.abc import Iterator

from typing_extensions import override

from duralex.engine import Choose, Parts, Positive, Step, clause, inserted, step
from duralex.engine.counts import minus
from duralex.engine.menus import because
from duralex.engine.scene import Figure, Item, Threshold, Track

from ..game import Conquest
from ..rules.scoring import Rank
from ..state import CAESAR, GENERAL, Player, Side, State

_NO_HEIR = because("V5", "You have no general in {}.")
_NOT_LARGEST = because("V5", "{} is not one of your largest holdings of markers.")


class CivilUnrest(Conquest, id="civil-unrest"):
    """Chaos becomes civil unrest, on a track that everybody can see."""

    chaos_word = "unrest"

    @override
    @clause("V1", "Civil unrest", amends="C1.6")
    def chaos_items(self, s: State) -> Iterator[Item]:
        """Chaos is no longer secret. It is called civil unrest, and shown on a track. It is gained
        as before, and the penalty of C11.4 still applies. [variant]
        Every other part of the variant needs this one. [reconstructed]

        R1. The variant announces three levels of trouble and lists four. The first three are
        standing effects, which add up; the fourth is an event. [variant]

        R2. A standing effect depends on your unrest at that moment, and ends when it falls:
        otherwise lowering it would be worth little. [reconstructed]

        R21. The penalty of C11.4 goes by unrest after any assassination, and the provinces are not
        scored again. [variant]

        R22. Ties for that penalty are as in C11.4, since the variant is silent. [reconstructed]

        R25. The author mentions two complaints, but names only chaos. Nothing else is changed.
        [variant]
        """
        thresholds = tuple(sorted(self.thresholds(), key=lambda threshold: threshold.at))
        positions = tuple(p.chaos for p in s.players)
        length = max([35, *positions, *(threshold.at for threshold in thresholds)])
        yield Track("unrest", "Civil unrest", length, positions, thresholds)
        for p in s.players:
            yield Figure(f"unrest/{p.seat}", p.seat, "Unrest", str(p.chaos), "V1")

    def thresholds(self) -> list[Threshold]:
        return []

    @override
    def chaos_dread(self, p: Player, level: int) -> float:
        passed = sum(level >= threshold.at for threshold in self.thresholds())
        return super().chaos_dread(p, level) + self.weights.threshold * passed


class DistantSenators(CivilUnrest, id="distant-senators"):
    """At {DISTANT_SENATORS_AT} unrest, you cast {DISTANT_SENATORS_LOSS} vote less in the Senate."""

    DISTANT_SENATORS_AT = 6
    DISTANT_SENATORS_LOSS = 1

    @override
    @clause("V2", "Distant senators", amends="C9.2")
    def votes_cast(self, p: Player, senators: tuple[str, ...], orators: Parts) -> Parts:
        """At {DISTANT_SENATORS_AT} unrest or more, the total that you cast in a vote is
        {DISTANT_SENATORS_LOSS} lower, though never less than {FEWEST_VOTES}. [variant]

        R12. If you abstain you cast nothing: the minimum is for those who vote. [reconstructed]

        R13. The loss comes once off each voter's total, by his own unrest, and not off each card
        or candidate. [variant] An Orator is part of that total. [reconstructed]
        """
        parts = super().votes_cast(p, senators, orators)
        if p.chaos >= self.DISTANT_SENATORS_AT:
            parts.append((-self.DISTANT_SENATORS_LOSS, "distant senators (V2)"))
        return parts

    @override
    def thresholds(self) -> list[Threshold]:
        return [*super().thresholds(), Threshold(self.DISTANT_SENATORS_AT, "Senators", "V2")]


class Corruption(CivilUnrest, id="corruption"):
    """At {CORRUPTION_AT} unrest, levies and income bring {CORRUPTION_SKIM} talents less."""

    CORRUPTION_AT = 16
    CORRUPTION_SKIM = 5

    @clause("V3", "Corruption", amends="C6.7 C11.1")
    def skimmed(self, p: Player) -> Parts:
        """At {CORRUPTION_AT} unrest or more, a levy brings {CORRUPTION_SKIM} talents less than you
        asked for, while you gain unrest for the whole sum. Your income at the end of the season
        is {CORRUPTION_SKIM} less as well. [variant]

        R4. A levy goes by your unrest before it, as the variant's example pays first and moves the
        track afterwards. An earlier action of the same turn does count. [reconstructed]

        R5. Asking for no more than is skimmed brings nothing, and still adds unrest. Income is
        skimmed once, from its total, and not below 0. Money from cards and votes is left alone,
        since only levies and income are named. [reconstructed]
        """
        return [(-self.CORRUPTION_SKIM, "corruption (V3)")] if p.chaos >= self.CORRUPTION_AT else []

    @override
    def levy_yield(self, p: Player, asked: int) -> Parts:
        return super().levy_yield(p, asked) + self.skimmed(p)

    @override
    def income_of(self, s: State, p: Player) -> Parts:
        return super().income_of(s, p) + self.skimmed(p)

    @override
    def thresholds(self) -> list[Threshold]:
        return [*super().thresholds(), Threshold(self.CORRUPTION_AT, "Corruption", "V3")]


class Desertion(CivilUnrest, id="desertion"):
    """At {DESERTION_AT} unrest, troops without an officer roll {DESERTION_DICE} die less."""

    DESERTION_AT = 26
    DESERTION_DICE = 1

    @override
    @clause("V4", "Desertion", amends="C8.3 C8.9")
    def dice_parts(self, s: State, area: str, side: Side) -> Parts:
        """At {DESERTION_AT} unrest or more, you roll {DESERTION_DICE} die less in any battle where
        you have no officer, though never fewer than {FEWEST_DICE}. Distant senators, corruption
        and desertion all apply together. [variant]

        R15. Only the principal is tested, and only an officer of his helps: an ally's officer adds
        a die but stops no desertion. The variant says every battle, so this includes Menaces
        and all sea battles. The minimum is applied last. [reconstructed]
        """
        parts = super().dice_parts(s, area, side)
        principal = s.players[side.seats[0]]
        if principal.chaos >= self.DESERTION_AT and not principal.has_officer(area):
            parts.append((-self.DESERTION_DICE, "desertion (V4)"))
        return parts

    @override
    def thresholds(self) -> list[Threshold]:
        return [*super().thresholds(), Threshold(self.DESERTION_AT, "Desertion", "V4")]


class Praetorians(CivilUnrest, id="praetorians"):
    """At {PRAETORIANS_AT} unrest, your Caesar is assassinated and you lose {PRAETORIANS_VP} VP."""

    PRAETORIANS_AT: Positive = 35
    PRAETORIANS_VP = 5
    PRAETORIANS_RESET = 25
    PRAETORIANS_MARKERS = 2

    @override
    async def after_chaos(self, s: State, p: Player) -> None:
        await super().after_chaos(s, p)
        if p.chaos >= self.PRAETORIANS_AT:
            await self.assassinate_caesar(s, p)

    @clause("V5", "Praetorians", amends="C6.3 C6.7 C8.8")
    async def assassinate_caesar(self, s: State, p: Player) -> None:
        """The moment you reach {PRAETORIANS_AT} unrest or more, on anybody's turn, the praetorians
        kill your Caesar. You lose {PRAETORIANS_VP} VP and your unrest drops to
        {PRAETORIANS_RESET}. A general of your choice becomes the new Caesar. If you have none on
        the map, remove {PRAETORIANS_MARKERS} markers from the province where you have the most,
        choosing among equals, and put the new Caesar there. [variant]

        R3. Unrest is set to {PRAETORIANS_RESET}, however far it went, as in the variant's closing
        example. [variant] One gain kills one Caesar; it can happen again later. [reconstructed]

        R6. An action's payment, placement, casualties and retreat come first, then the unrest,
        then the assassination, and the turn goes on. So a general just recruited can succeed, and
        one just lost cannot. [reconstructed]

        R7. Players who reach the limit together all suffer: the attacker first, or else in turn
        order. [reconstructed]
        """
        p.vp -= self.PRAETORIANS_VP
        p.chaos = self.PRAETORIANS_RESET
        template = (
            "The praetorians kill the Caesar of {0:seat}, who loses {1} VP. Unrest falls to {2}."
        )
        s.tell(template, p.seat, self.PRAETORIANS_VP, p.chaos)
        if heir := await self.name_heir(s, p):
            for province in p.areas_with(CAESAR):
                self.remove_pieces(p, province, {CAESAR: 1})
            self.add_pieces(p, heir, {CAESAR: 1})
            s.tell("The new Caesar of {0:seat} is hailed in {1}.", p.seat, heir)

    @clause("V5")
    async def name_heir(self, s: State, p: Player) -> str | None:
        """R8. With a general on the map you cannot give markers instead. His piece is for sale
        again, like any other in your stock. [reconstructed]

        R9. If your largest holding is smaller than the loss, you lose that holding and no more:
        the variant takes from one province. [reconstructed]

        R10. With neither a general nor a marker, the new Caesar stands where the old one did.
        [reconstructed]

        R11. The markers do not turn back into tokens. Enemies in the province do not keep the new
        Caesar out, and the old one's units stay where they are. [reconstructed]
        """
        if camps := p.areas_with(GENERAL):
            prompt = "Which general becomes your Caesar?"
            camp = await Choose(p.seat, "heir", prompt, camps, why=_NO_HEIR)
            self.remove_pieces(p, camp, {GENERAL: 1})
            s.tell("A general of {0:seat} takes the purple.", p.seat)
            return camp
        if not p.markers:
            return next(iter(p.areas_with(CAESAR)), None)
        most = max(p.markers.values())
        largest = [province for province, markers in p.markers.items() if markers == most]
        prompt = "Where does one of your clients become Caesar?"
        province = await Choose(p.seat, "client", prompt, largest, why=_NOT_LARGEST)
        lost = min(most, self.PRAETORIANS_MARKERS)
        p.markers = minus(p.markers, {province: lost})
        s.tell("{0:seat} has no general, and loses {1:#marker} in {2}.", p.seat, lost, province)
        return province

    @override
    def thresholds(self) -> list[Threshold]:
        return [*super().thresholds(), Threshold(self.PRAETORIANS_AT, "Praetorians", "V5")]

    @override
    def chaos_dread(self, p: Player, level: int) -> float:
        """To a bot, an assassination costs its VP and about as much again for the general."""
        deadly = level >= self.PRAETORIANS_AT
        return super().chaos_dread(p, level) + 2 * self.PRAETORIANS_VP * deadly


class VictoryPointTies(CivilUnrest, id="vp-ties"):
    """Of two players with equal VP, the one with less unrest is ahead."""

    @override
    @clause("V6", "Ties on victory points", amends="C11.6")
    def vp_rank(self, p: Player) -> Rank:
        """When players have the same VP, the one with less unrest comes first. [variant]

        R24. If their unrest is the same too, the tie-breaks of C11.6 follow. [reconstructed]
        """
        return *super().vp_rank(p), -p.chaos

    @override
    def precedence(self, first: Player, second: Player) -> str:
        if first.chaos < second.chaos:
            return "lower unrest (V6)"
        return super().precedence(first, second)


class Rest(CivilUnrest, id="rest"):
    """Passing an action lowers your unrest by {REST_RELIEF}."""

    REST_RELIEF = 3

    @override
    @clause("V7", "Rest", replaces="C6.9")
    async def pass_action(self, s: State, p: Player) -> None:
        """Each action that you pass lowers your unrest by {REST_RELIEF}. [variant]

        R16. The variant speaks of passing an action, so you may pass one and use the other, or
        pass both for twice the relief. Passing in an auction and abstaining do nothing for you.
        Unrest stops at 0. [reconstructed]
        """
        s.tell("{0:seat} passes an action.", p.seat)
        self.shed_chaos(s, p, self.REST_RELIEF)

    @override
    def pass_relief(self) -> int:
        return self.REST_RELIEF


class Cities(CivilUnrest, id="cities"):
    """Each season a city calms {FIRST_CITY_RELIEF} unrest; more calm {FURTHER_CITY_RELIEF} each."""

    FIRST_CITY_RELIEF = 3
    FURTHER_CITY_RELIEF = 2

    @override
    def season_steps(self) -> list[Step]:
        return inserted(super().season_steps(), step(self.city_relief), before=step(self.scoring))

    @clause("V8", "Cities calm the people", amends="C4.2")
    def city_relief(self, s: State) -> None:
        """At the end of a season your unrest falls by {FIRST_CITY_RELIEF} if you have a city, and
        by {FURTHER_CITY_RELIEF} more for each further one. [variant]

        R17. This comes after income and before scoring, in every season including the last: the
        variant's closing example has no relief between scoring and the penalty. [reconstructed]
        """
        for p in s.in_turn_order():
            if p.chaos and (cities := s.cities_of(p)):
                s.tell("{0:seat} has {1:#city}.", p.seat, cities)
                relief = self.FIRST_CITY_RELIEF + self.FURTHER_CITY_RELIEF * (cities - 1)
                self.shed_chaos(s, p, relief)


class InfluenceTies(CivilUnrest, id="influence-ties"):
    """With equal markers in a province, the player with less unrest ranks higher."""

    @override
    @clause("V9", "Ties on influence", amends="C11.3")
    def influence_rank(self, p: Player, markers: int) -> Rank:
        """When players have equally many markers in a province, the one with less unrest ranks
        higher. They score the same only if their unrest is equal too. [variant]

        R23. Whoever loses such a tie takes the next place, also when it was for first, and pushes
        the rest down. A full tie is settled as in C11.3. Unrest does not change between
        provinces. [reconstructed]
        """
        return *super().influence_rank(p, markers), -p.chaos


class MenaceUnrest(CivilUnrest, id="menace"):
    """The VP leader gains {MENACE_UNREST} unrest a season for each unbeaten Menace."""

    MENACE_UNREST = 2

    @clause("V10", "Blame for the Menace", amends="C4.2 C10.4")
    async def menace_blame(self, s: State) -> None:
        """After the provinces are scored and before the penalty, the player who leads in VP gains
        {MENACE_UNREST} unrest for each Menace at the Gates that is still unbeaten. [variant]

        R18. The leader is found once and gains it all at once. One Menace at a time, the closing
        example would not end as it does. [variant]

        R19. Of players level on VP, the one with less unrest leads (V6). If they are still level,
        or V6 is off, each gains all of it. [reconstructed]

        R20. A Menace counts in every season until it is beaten. [reconstructed]
        """
        if s.menaces:
            best = max(map(self.vp_rank, s.players))
            leaders = [p for p in s.in_turn_order() if self.vp_rank(p) == best]
            template = "The people blame {0:seats} for the Menace in {1:list}."
            s.tell(template, [p.seat for p in leaders], s.menaces)
            await self.gain_chaos(s, leaders, self.MENACE_UNREST * len(s.menaces))

    @override
    @clause("V11", "The end of a season", amends="C4.2")
    def season_steps(self) -> list[Step]:
        """With the whole variant, a season ends with income, scoring, blame for the Menace, any
        assassination, the penalty, and clean-up. [variant]
        Relief from cities comes between income and scoring. [reconstructed]
        """
        blame = step(self.menace_blame)
        return inserted(super().season_steps(), blame, before=step(self.chaos_penalty))


AMENDMENTS = (
    CivilUnrest,
    DistantSenators,
    Corruption,
    Desertion,
    Praetorians,
    VictoryPointTies,
    Rest,
    Cities,
    InfluenceTies,
    MenaceUnrest,
)
