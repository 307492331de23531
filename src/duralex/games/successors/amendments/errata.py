"""The errata that change how the game plays. Those that only explain it are in the base rules."""

from collections.abc import Sequence

from typing_extensions import override

from duralex.engine import Parts, clause

from ..game import Successors
from ..state import LEVY, REBELS, Player, State
from ..tables import Event


class LastingHomes(Successors, id="lasting-homes"):
    """A home marker stays on the map until its owner is eliminated."""

    @override
    @clause("A1", "Home markers stay", replaces="3.1.1")
    def overrun_homes(self, s: State) -> None:
        """A home marker is not removed unless its owner is eliminated from the game (5.3). The
        errata call this very important. [errata]
        """


class ShadedSinai(Successors, id="shaded-sinai"):
    """Sinai is hard going, like the other shaded provinces."""

    @override
    @clause("A2", "Sinai is shaded", amends="6.1")
    def is_shaded(self, province: str) -> bool:
        """Sinai is a shaded province too. [errata]"""
        return province == "Sinai" or super().is_shaded(province)


class PersianRevolt(Successors, id="persian-revolt"):
    """At ODD 45 and 54, Persia revolts if nobody controls it."""

    PERSIAN_LEVIES = 2

    @override
    @clause("A3", "Persia revolts", amends="4.0.5")
    def unrest(self, s: State, p: Player, event: Event) -> None:
        """If no player controls Persia at ODD 45 or 54, {PERSIAN_LEVIES} white levies revolt
        there. [errata]

        R5. This holds for both events, as the errata's answer covers both, though the other sheet
        names only ODD 54. A tie that is shared under A5 counts as control. [reconstructed]
        """
        super().unrest(s, p, event)
        if not self.holders(s, event.province):
            self.revolt(s, event.province, {LEVY: self.PERSIAN_LEVIES})


class RevoltDeniesControl(Successors, id="revolt-denies-control"):
    """Nobody controls a province in revolt."""

    @override
    @clause("A4", "No control in a revolt", amends="5.0 8.0")
    def strongest(self, s: State, province: str) -> list[int]:
        """No player can control a province that has units under a REVOLT marker, either for
        revenue or for victory. [errata]

        R11. A revolt denies control for every other purpose too, because events go by 5.0.
        [reconstructed]
        """
        for piece in s.board.get(province, ()):
            if piece.seat == REBELS:
                return []
        return super().strongest(s, province)


class SharedTies(Successors, id="shared-ties"):
    """Players who tie for control share an event's gain or cost."""

    @override
    @clause("A5", "Ties are shared", amends="4.0")
    def shares(self, p: Player, claimants: list[int], amount: int) -> dict[int, int]:
        """When players tie for control, an event's gain or loss is divided among them, dropping
        fractions. What is left over falls to the player who rolled the event or played the chit.
        [errata]

        R4. This is for events and chits, never for income. The remainder falls to that player even
        if he is not in the tie. An offer of elephants is divided likewise, and the gain of EVEN 56
        among those who are on top in both Indias. Nothing is shared if there is no controller, or
        if the tie is with white units. [reconstructed]
        """
        if len(claimants) < 2:
            return super().shares(p, claimants, amount)
        share, rest = divmod(amount, len(claimants))
        shares = dict.fromkeys(claimants, share)
        shares[p.seat] = shares.get(p.seat, 0) + rest
        return {seat: share for seat, share in shares.items() if share}

    @override
    def claimants(self, s: State, contenders: Sequence[int]) -> list[int]:
        if all(seat >= 0 for seat in contenders):
            return list(contenders)
        return super().claimants(s, contenders)


class TieBreaks(Successors, id="tie-breaks"):
    """Ties in the final ranking are broken by provinces."""

    @override
    @clause("A6", "Tie-breaks", amends="9.0")
    def tie_breaks(self, s: State, p: Player) -> Parts:
        """Players who tie for any place compare, in this order: what their provinces are worth
        together, how many they have, and what their best one is worth. More wins. [errata]
        """
        values = [self.AREAS[name].value for name in self.secure_provinces(s, p)]
        return [
            *super().tie_breaks(s, p),
            (sum(values), "the value of provinces"),
            (len(values), "the number of provinces"),
            (max(values, default=0), "the best province"),
        ]


AMENDMENTS = (
    LastingHomes,
    ShadedSinai,
    PersianRevolt,
    RevoltDeniesControl,
    SharedTies,
    TieBreaks,
)
