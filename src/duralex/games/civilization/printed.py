"""The words on the cards, and the tables of the rulebook."""

from functools import cached_property

from typing_extensions import override

from duralex.engine.board import tabulate_links
from duralex.engine.events import listed
from duralex.engine.settings import filled

from .rules.sequence import SequenceOfPlay
from .tables import Advance, Modifier


def _signed(change: int) -> str:
    return f"{change:+}".replace("-", "\u2212") if change else ""


class Printed(SequenceOfPlay):
    def effect_text(self, advance: Advance) -> str:
        """What an advance does, calamities aside."""
        words = [filled(advance.text, self.constants)]
        if advance.free_credits:
            words.append(f"Brings {advance.free_credits} more credits, of your choice.")
        if advance.immune_to:
            words.append(f"Others cannot use {listed(advance.immune_to, 'or')} on you.")
        return " ".join(filter(None, words))

    def set_text(self, commodity: str, held: int) -> str:
        worth, more = self.set_worth(commodity, held), self.set_worth(commodity, held + 1)
        face = self.faces[commodity]
        return f"Face value {face}. Your set is worth {worth}, and {more} with one more."

    def calamity_text(self, name: str) -> str:
        stuck = name in self.non_tradable
        return self.calamities[name].text + (
            " It cannot be traded." if stuck else " Trade it away."
        )

    def credit_text(self, advance: Advance) -> str:
        credits = [f"{number} {group}" for group, number in advance.credits.items()]
        credits += [f"{advance.special_credit} toward {advance.leads_to}"] * bool(advance.leads_to)
        return ", ".join(credits)

    @cached_property
    def bearings(self) -> dict[str, dict[str, Modifier]]:
        """For each advance, its modifiers to the calamities that are in the game."""
        found: dict[str, dict[str, Modifier]] = {name: {} for name in self.advances}
        for calamity in self.calamities:
            for advance, modifier in self.modifiers.get(calamity, {}).items():
                found.get(advance, {})[calamity] = modifier
        return found

    def softens(self, advance: str) -> tuple[list[str], list[str]]:
        """The calamities that an advance softens, and those that it worsens."""
        softened, worsened = list[str](), list[str]()
        for calamity, modifier in self.bearings[advance].items():
            change = modifier.primary or modifier.secondary
            # In a civil war the numbers are picks, and a larger first faction is safer to keep.
            (softened if (change < 0) != (calamity == "Civil War") else worsened).append(calamity)
        return softened, worsened

    def advance_text(self, advance: Advance) -> str:
        softened, worsened = self.softens(advance.name)
        words = [self.effect_text(advance)]
        words += [f"Softens {listed(softened)}."] * bool(softened)
        words += [f"Worsens {listed(worsened)}."] * bool(worsened)
        return " ".join(filter(None, words))

    @override
    def tabulate(self, table: str) -> list[list[str]]:
        if table in self.modifiers:
            return [["Advance", "Primary victim", "Secondary victim", "Authority"]] + [
                [advance, _signed(m.primary), _signed(m.secondary), m.authority]
                for advance, m in self.modifiers[table].items()
            ]
        match table:
            case "AREAS":
                return [["Area", "Region", "Limit", "Marks", "Balance"]] + [
                    [a.name, a.region, str(a.limit), ", ".join(self.marks(a.name)), a.balance]
                    for a in map(self.AREAS.__getitem__, self.limits)
                ]
            case "LAND BORDERS" | "WATER BORDERS" | "OPEN SEAS":
                seas = {sea: self.waterways[sea] for sea in self.seas}
                links = {"L": self.overland, "W": self.lanes, "O": seas}[table[0]]
                return tabulate_links({area: near for area, near in links.items() if near})
            case "NATIONS":
                return [["Nation", "Start", *self.EPOCHS, "Left out with"]] + [
                    [n.name, n.start, *map(str, n.track), ", ".join(map(str, n.absent_with))]
                    for n in self.NATIONS.values()
                ]
            case "CALAMITIES":
                return [["Calamity", "Stack", "Kind", "Rule"]] + [
                    [c.name, str(c.stack), c.kind, c.clause] for c in self.CALAMITIES.values()
                ]
            case "ADVANCES" | "GREEK_ADVANCES":
                return [["Advance", "Cost", "Groups", "Credits", "Effect"]] + [
                    [
                        a.name,
                        str(a.cost),
                        ", ".join(a.groups),
                        self.credit_text(a),
                        self.advance_text(a),
                    ]
                    for a in self.constants[table].values()
                ]
        return super().tabulate(table) if table in self.constants else []

    def marks(self, name: str) -> list[str]:
        area, plain = self.AREAS[name], self.flood_plain(name)
        marks = ["city site"] * area.site + ["volcano"] * area.volcano
        return marks + [f"{plain} plain"] * bool(plain) + ["inland"] * (name not in self.coastal)
