"""The tables of the rulebook."""

from typing_extensions import override

from duralex.engine.board import link, tabulate_links

from .rules.markers import NoMarkers
from .tables import Side


class Printed(NoMarkers):
    def side_rows(self, side: Side) -> list[list[str]]:
        rows = [
            [name, f"{zone} ({self.zone_number(zone)})", side.titles.get(name, "")]
            for name, zone in side.leaders.items()
        ]
        return [*rows, ["Dioceses", ", ".join(side.dioceses), ""]]

    def zone_number(self, name: str) -> str:
        zone = self.ZONES[name]
        return f"{zone.diocese} #{zone.code[-1]}" if zone.diocese else zone.code

    def zone_row(self, name: str) -> list[str]:
        zone = self.ZONES[name]
        town = "chief " * zone.chief + zone.town
        kinds = [u.kind for u in self.roster.values() if u.home == name and u.kind in self.UNITS]
        troops = ", ".join(f"{kinds.count(kind)} {kind}" for kind in dict.fromkeys(kinds))
        return [name, self.zone_number(name), zone.terrain, town, troops]

    @override
    def tabulate(self, table: str) -> list[list[str]]:
        first, second = self.set_up_sides
        match table:
            case "ZONES":
                header = ["Zone", "Number", "Terrain", "Town", "Units"]
                return [header, *map(self.zone_row, filter(self.diocese_of.get, self.lands))]
            case "PEOPLES":
                return [
                    ["People", "Home", "Front", "Units", "King's Command, Tactics, Activity"]
                ] + [
                    [
                        p.name,
                        ", ".join(f"{z} ({self.ZONES[z].terrain})" for z in self.homes[p.name]),
                        p.front,
                        f"{p.units} of {p.strength} PF",
                        f"{p.command}, {p.tactics}, {p.activity}"
                        + f" (Tactics 1 less before {p.tactics_from})" * bool(p.tactics_from),
                    ]
                    for p in self.PEOPLES.values()
                ]
            case "BORDERS":
                return tabulate_links(
                    {
                        zone: [
                            f"{end} ({how})" if (how := self.crossings.get((zone, end))) else end
                            for end in ends
                        ]
                        for zone, ends in self.links.items()
                    }
                )
            case "SEAS":
                links = link(self.ZONES, self.BORDERS, "sea", "coast")
                return tabulate_links({n: near for n, near in links.items() if n not in self.lands})
            case "EVENTS":
                return [
                    ["d10", "Event"],
                    *([n, self.event_text(e.effect)] for n, e in self.EVENTS.items()),
                ]
            case "BATTLE_TABLE":
                *lines, last = self.BATTLE_TABLE.values()
                totals = [*(f"up to {line.up_to}" for line in lines), "more"]
                return [["Total", "Result", "Attacker loses", "Defender loses", "Winner"]] + [
                    [total, line.name, f"{line.attacker}%", f"{line.defender}%", line.winner]
                    for total, line in zip(totals, [*lines, last], strict=True)
                ]
            case "FIRST SIDE" | "SECOND SIDE":
                return [
                    ["Leader", "Zone", "Title"],
                    *self.side_rows(first if table[0] == "F" else second),
                ]
            case "SET_UP":
                set_up = self.SET_UP
                wars = [
                    *set_up.wars,
                    *(f"{p} in {year}" for p, year in set_up.scheduled_wars.items()),
                ]
                sides = [["First player", "", ""], *self.side_rows(first)]
                sides += [["Second player", "", ""], *self.side_rows(second)]
                return [["Leader", "Zone", "Title"], *sides, ["At war", ", ".join(wars), ""]]
        return super().tabulate(table)
