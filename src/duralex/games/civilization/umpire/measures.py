"""Which of each calamity's numbers advances change, and the words for what is then done."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from duralex.engine import Parts

from ..rules.names import (
    AGRICULTURE,
    CIVIL_WAR,
    ENGINEERING,
    FAMINE,
    PHILOSOPHY,
    THEOCRACY,
    THEOLOGY,
)
from ..state import Player, State
from .table import Table

POINT = "unit point"


class Others(Struct, frozen=True):
    """What a calamity does to its secondary victims."""

    most: int
    """What one of them faces before his advances, or the most that he can be given."""
    shared: int | None = None
    """What the victim shares out, if he does."""
    cap: Callable[[Player], int] | None = None
    """What a player's own advances let him be given."""
    notes: dict[str, str] = {}


class Measure(Struct, frozen=True):
    number: int
    noun: str
    deed: str
    """What is done on the board. {0} is the victim, and {1} the size with its noun."""
    others: Others | None = None
    notes: dict[str, str] = {}
    """Advances that matter beyond the table of modifiers, each with any remark for its holder."""
    reckon: Callable[[State, Player, int], Parts] | None = None
    """In place of the modifiers alone."""
    shape: Literal["loss", "spared", "picks"] = "loss"
    """What `number` is: his loss, what is spared, or the first of a civil war's two picks."""


class Measures(Table):
    def measures(self) -> dict[str, Measure]:
        """By rule. A calamity whose rule is not here has its number typed in."""
        return self.of_nature() | self.of_people() | self.of_minors()

    def of_nature(self) -> dict[str, Measure]:
        dykes = {ENGINEERING: f"loses at most {self.FLOOD_WITH_ENGINEERING} of any share"}
        return {
            "Volcano or Earthquake": Measure(
                0,
                POINT,
                "If {0:seat} has a city at a volcano, destroy all units there. If not, {0:seat}"
                " loses a city, and an adjacent one of another player's is reduced. Whoever was"
                " struck then removes the unit points given above, from the areas next to those.",
                Others(0, notes={ENGINEERING: "has no city reduced by the earthquake"}),
                {ENGINEERING: "has the city reduced by an earthquake, and not destroyed"},
            ),
            FAMINE: Measure(
                self.FAMINE_LOSS,
                POINT,
                "{0:seat} removes {1}, and then the others remove theirs.",
                Others(self.FAMINE_MOST_EACH, self.FAMINE_ASSIGNED),
                {AGRICULTURE: "first removes all tokens above the printed limits, uncounted"},
            ),
            "Flood": Measure(
                self.FLOOD_LOSS,
                POINT,
                "{0:seat} removes up to {1} from the flood plain that has most of them, and then"
                " the others on it remove theirs. If on no plain, {0:seat} loses a coastal city.",
                Others(self.FLOOD_ASSIGNED, self.FLOOD_ASSIGNED, notes=dykes),
                {ENGINEERING: "if on no flood plain, has the coastal city reduced, not destroyed"},
                self.flooded,
            ),
            "Cyclone": Measure(
                self.CYCLONE_CITIES,
                "city",
                "Beside the open sea that most of {0:seat}'s cities border, {0:seat} reduces {1},"
                " the others reduce theirs, and all ships are removed.",
                Others(self.CYCLONE_OTHERS_CITIES),
            ),
            "Epidemic": Measure(
                self.EPIDEMIC_LOSS,
                POINT,
                "{0:seat} removes {1}, and then the others remove theirs. Each area keeps a token.",
                Others(self.EPIDEMIC_MOST_EACH, self.EPIDEMIC_ASSIGNED),
            ),
        }

    def of_people(self) -> dict[str, Measure]:
        penance = {THEOCRACY: "may discard a commodity in place of each reduction"}
        return {
            "Treachery": Measure(
                self.TREACHERY_CITIES,
                "city",
                "The trader annexes {1} of {0:seat}'s. With no trader, {0:seat} reduces as many.",
            ),
            "Superstition": Measure(self.SUPERSTITION_CITIES, "city", "{0:seat} reduces {1}."),
            CIVIL_WAR: Measure(
                self.CIVIL_WAR_VICTIM_PICKS,
                POINT,
                "{0:seat} picks {1} for the first faction, and the beneficiary adds to them."
                " {0:seat} keeps that faction or the rest, and the beneficiary annexes the other."
                " With no beneficiary or no rest, nothing happens.",
                Others(self.CIVIL_WAR_BENEFICIARY_PICKS),
                shape="picks",
            ),
            "Slave Revolt": Measure(
                self.SLAVES, "token", "{0:seat} checks support now, without counting {1}."
            ),
            "Barbarian Hordes": Measure(
                self.BARBARIANS,
                "barbarian",
                "The trader, or else the player with fewest cities, sends {1} against {0:seat}.",
            ),
            "Corruption": Measure(
                self.CORRUPTION_LOSS,
                "point",
                "{0:seat} discards commodities whose face values come to {1} or more.",
            ),
            "Civil Disorder": Measure(
                self.DISORDER_SPARES, "city", "{0:seat} reduces all but {1}.", shape="spared"
            ),
            "Tyranny": Measure(
                self.TYRANNY_LOSS,
                POINT,
                "The other player with most unit points in stock annexes {1} of {0:seat}'s.",
            ),
            "Iconoclasm and Heresy": Measure(
                self.HERESY_CITIES,
                "city",
                "{0:seat} reduces {1}, and then the others reduce theirs.",
                Others(
                    self.HERESY_ASSIGNED,
                    self.HERESY_ASSIGNED,
                    self.most_heresy,
                    {THEOLOGY: "", PHILOSOPHY: ""} | penance,
                ),
                penance,
            ),
            "Regression": Measure(
                self.REGRESSION_SPACES, "space", "Move {0:seat}'s marker back {1} on the AST."
            ),
            "Piracy": Measure(
                self.PIRACY_CITIES,
                "city",
                "On the coast, pirates take {1} of {0:seat}'s, picked by the trader if there is"
                f" one. {{0:seat}} gives them a coastal city each of {self.PIRACY_OTHERS} other"
                " players, but not the trader's.",
            ),
        }

    def of_minors(self) -> dict[str, Measure]:
        def paying(deed: str, treasury: int) -> str:
            return f"{{0:seat}} {deed}, and loses {treasury} treasury."

        flames = f"{{0:seat}} destroys {{1}}, or pays {self.FLAMES_PAYMENT} treasury."
        bandits = (
            f"{{0:seat}} discards {{1}}, but may keep each for {self.BANDITRY_RANSOM} treasury."
        )
        return {
            "Squandered Wealth": Measure(
                self.SQUANDERED_TREASURY, "token", "{0:seat} returns {1} from treasury to stock."
            ),
            "Tempest": Measure(
                self.TEMPEST_LOSS, POINT, paying("removes {1} on the coast", self.TEMPEST_TREASURY)
            ),
            "City in Flames": Measure(1, "city", flames),
            "City Riots": Measure(1, "city", paying("reduces {1}", self.RIOTS_TREASURY)),
            "Coastal Migration": Measure(
                1, "city", paying("destroys {1} on the coast", self.MIGRATION_TREASURY)
            ),
            "Tribal Conflict": Measure(self.TRIBAL_CONFLICT_LOSS, POINT, "{0:seat} removes {1}."),
            "Minor Uprising": Measure(1, "city", "{0:seat} destroys {1}."),
            "Banditry": Measure(self.BANDITRY_CARDS, "commodity", bandits),
        }
