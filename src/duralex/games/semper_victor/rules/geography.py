"""V0.2 and V2: the map."""

from collections.abc import Iterator
from functools import cached_property

from typing_extensions import override

from duralex.engine import Flaw, Rules, clause, flaw
from duralex.engine.board import Border, Links, impossible_borders, link
from duralex.engine.files import read_rows, read_table

from ..state import State
from ..tables import DATA, People, Zone

BYZANTIUM = "Byzantium"


class Geography(Rules[State]):
    state_type = State

    areas_table = "ZONES"

    ZONES: dict[str, Zone] = read_table(DATA / "areas.csv", Zone)
    BORDERS: tuple[Border, ...] = read_rows(DATA / "borders.csv", Border)
    PASSES: tuple[Border, ...] = read_rows(DATA / "passes.csv", Border)
    PEOPLES: dict[str, People] = read_table(DATA / "peoples.csv", People)

    @cached_property
    @clause("V0.2", "The map")
    def lands(self) -> dict[str, Zone]:
        """The map is divided into zones. Twelve dioceses make up the Empire, and non-Roman lands
        lie round it. [source 2]
        We have not seen the printed map, the counters or the tables. Nearly all of these rules are
        our own, built round the little that is reported, and are not the designer's.
        [reconstructed]
        """
        return {name: zone for name, zone in self.ZONES.items() if zone.kind != "sea"}

    @cached_property
    @clause("V2.1", "Dioceses and capitals")
    def dioceses(self) -> dict[str, list[str]]:
        """The dioceses are Britanniae, Galliae, Viennensis, Hispaniae, Italia, Africa, Pannoniae,
        Moesiae, Thracia, Asia, Pontica and Oriens. [variant]
        There are six capitals, and Constantinople can become a seventh. [source 3]
        Roma is not one. [source 4]
        """
        zones: dict[str, list[str]] = {}
        for name, diocese in self.diocese_of.items():
            zones.setdefault(diocese, []).append(name)
        return {diocese: names for diocese, names in zones.items() if diocese}

    @cached_property
    def diocese_of(self) -> dict[str, str]:
        return {name: zone.diocese for name, zone in self.lands.items()}

    @cached_property
    @clause("V2.2", "Roman zones", table="ZONES")
    def towns(self) -> list[str]:
        """A zone is clear, rough or desert. It may have a town, which may be a capital or its
        diocese's chief town, and it may have ports. A zone is also known by its number in its
        diocese: Treveri is Galliae #2. The table gives the units that are set up in each.
        [reconstructed]
        """
        return [name for name, zone in self.lands.items() if zone.town and zone.diocese]

    @cached_property
    @clause("V2.3", "Peoples", table="PEOPLES")
    def homes(self) -> dict[str, list[str]]:
        """Each people has its home zones, its units, one king, and a diocese that is its front.
        [reconstructed]

        The Persian king has no better Tactics than other great kings. With more, the East loses
        nearly every game in which Persia is at war. [reconstructed]
        """
        return {p: [n for n, zone in self.lands.items() if zone.people == p] for p in self.PEOPLES}

    @cached_property
    @clause("V2.4", "Links", table="BORDERS")
    def links(self) -> Links:
        """Two land zones are adjacent only if the table links them, which it does both ways. Some
        links are straits or passes. Islands that are not zones are out of play. [reconstructed]
        """
        return link(self.lands, self.BORDERS, "land", "strait")

    @cached_property
    def crossings(self) -> dict[tuple[str, str], str]:
        hard = [(b, "strait") for b in self.BORDERS if b.kind == "strait"]
        hard += [(b, "pass") for b in self.PASSES]
        return {way: kind for b, kind in hard for way in ((b.one, b.other), (b.other, b.one))}

    @cached_property
    def overland(self) -> Links:
        """The links that are not straits."""
        return link(self.lands, self.BORDERS, "land")

    @cached_property
    @clause("V2.5", "Seas", table="SEAS")
    def voyages(self) -> Links:
        """Each sea is linked to the seas and the ports in the table. [reconstructed]"""
        ports, seas = link(self.ZONES, self.BORDERS, "coast"), link(self.ZONES, self.BORDERS, "sea")
        found = {}
        for zone in self.lands:
            waters = [*ports[zone], *[further for sea in ports[zone] for further in seas[sea]]]
            found[zone] = tuple({port: 0 for sea in waters for port in ports[sea] if port != zone})
        return found

    def is_capital(self, s: State, zone: str) -> bool:
        return zone in self.capital_towns(s)

    def capital_towns(self, s: State) -> frozenset[str]:
        return self._old_capitals | {BYZANTIUM} if s.constantinople else self._old_capitals

    @cached_property
    def _old_capitals(self) -> frozenset[str]:
        return frozenset(name for name, zone in self.ZONES.items() if zone.town == "capital")

    def is_great(self, s: State, zone: str) -> bool:
        return self.ZONES[zone].great or self.is_capital(s, zone)

    def controller(self, s: State, zone: str) -> int | None:
        """Who controls a zone's diocese, if it is in one."""
        return s.control.get(self.diocese_of[zone])

    @override
    def flaws(self, players: int) -> Iterator[Flaw]:
        yield from super().flaws(players)
        yield from impossible_borders(
            self.BORDERS, self.ZONES.keys() - self.lands.keys(), ("coast", "land", "sea", "strait")
        )
        for zone in self.lands.values():
            if bool(zone.diocese) == (zone.people in self.PEOPLES):
                yield flaw(
                    f"{zone.name} must be either in a diocese or the home of a people.", "ZONES"
                )
        for name, people in self.PEOPLES.items():
            if people.front not in self.dioceses or not self.homes[name]:
                yield flaw(f"The {name} need a home zone, and a diocese as their front.", "ZONES")
