"""The other readings of passages in the extension that can be read two ways."""

from typing_extensions import override

from duralex.engine import clause

from ..state import FIRST, SECOND, Stack, State
from .extension import Persecution
from .julian import Defection, Guards, JuliansGlory, NoCoEmperors
from .magnence import PeaceWins


class PersecutionEarly(Persecution, id="persecution-early"):
    """Persecution is in the pool only before {PERSECUTION_AFTER}."""

    @override
    @clause("Y1", "Persecution comes early", amends="X1")
    def is_age_of_persecution(self, year: int) -> bool:
        """Against R1: Persecution is in the pool only before {PERSECUTION_AFTER}.
        [reconstructed]
        """
        return year < self.PERSECUTION_AFTER


class VictoryBySeat(PeaceWins, id="victory-by-seat"):
    """With no civil war at the end, the player who began as Primus wins."""

    @override
    @clause("Y2", "Victory by seat", amends="S7.6")
    def peacemaker(self, s: State) -> int:
        """Against R11: with no civil war at the end, the player who began as Primus wins, even if
        he has collapsed. [reconstructed]
        """
        return FIRST


class DefectOnAnyUnit(Defection, id="defect-on-any-unit"):
    """The second player's peoples make Marcellus and Barbation defect too."""

    @override
    @clause("Y3", "Any unit provokes the defection", amends="S8.5")
    def is_provocation(self, counters: Stack) -> bool:
        """Against R14: the units of a people that the second player runs count too.
        [reconstructed]
        """
        return any(c.pf and c.seat == SECOND for c in counters)


class GuardsMobile(Guards, id="guards-mobile"):
    """The guards only start in Lutetia."""

    @override
    @clause("Y4", "The guards can move", amends="S8.8")
    def guards_range(self) -> frozenset[str] | None:
        """Against R15: the guards move like any Comitatenses. [reconstructed]"""
        return None


class JulianDesignatesAsPrimus(NoCoEmperors, id="julian-designates-as-primus"):
    """Julian can name a co-emperor only when he is Primus Augustus."""

    @override
    @clause("Y5", "Julian designates as Primus", amends="S8.9")
    def is_julian_barred(self, s: State) -> bool:
        """Against R16: Julian can designate only while he is the Primus Augustus.
        [reconstructed]
        """
        return s.primus_augustus != self.JULIAN


class PersiaToPacifier(JuliansGlory, id="persia-to-pacifier"):
    """The PV for the Persae go to whoever beats them."""

    @override
    @clause("Y6", "Persia to the pacifier", amends="S8.10")
    def persicus(self, s: State, pacifier: int) -> int:
        """Against R17: the PV for the Persae go to the player who pacifies them. [reconstructed]"""
        return pacifier


OF_THE_EXTENSION = (PersecutionEarly,)
OF_MAGNENCE = (VictoryBySeat,)
OF_JULIAN = DefectOnAnyUnit, GuardsMobile, JulianDesignatesAsPrimus, PersiaToPacifier
