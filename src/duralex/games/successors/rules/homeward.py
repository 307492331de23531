"""ODD 41 to 44: the leader is called home."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec import structs

from duralex.engine import Choose, clause
from duralex.engine.board import explore, within

from ..state import FLEET, LEADER, LEVY, Piece, Player, State, changed, land_units, of_kind
from ..tables import Event
from .marching import commanded
from .names import grouped, pick, tally
from .purchases import Purchases

ALONE, WITH_ARMY = "go alone", "march home"

_ENDLESS = 1 << 30


class Homeward(Purchases):
    @clause("4.0.4", "Called home")
    async def call_home(self, s: State, p: Player, event: Event) -> None:
        """At ODD 41 to 44 the player who rolled has a choice. He may put his leader, alone, in his
        home province. Or he may move the leader and all units but levies as far toward home as
        they can go, by the usual rules of movement and combat, keeping clear of enemy-occupied
        provinces and sea zones where possible. Levies go too if he wishes, subject to 10.3.
        [errata]

        R6. The units are those with the leader that can still move: to recall every garrison
        would ruin a player. They march at once, and that is their move. They take the land route
        that enters fewest enemy-occupied provinces, and then the cheapest; the owner breaks ties.
        A battle waits for the Combat Phase. If there is no land route, and his fleets can carry
        them all without meeting an enemy's, they land on the coast within reach that is fewest
        steps from home; otherwise nobody moves. To go alone does not use the leader's move. If he
        is at home or a captive, there is no event. If he has moved in this game turn, his army
        stays with him. [reconstructed]
        """
        origin = s.leader_of(p.seat)
        home = await self.home_for(s, p) if origin else origin
        if origin == home:
            s.tell("{0:seat}'s leader is {1}.", p.seat, "at home" if origin else "a captive")
            return
        prompt = "Your leader is called from {0} to {1}. How does he go?"
        ways = self.ways_home()
        leader = [piece for piece in of_kind(LEADER, s.at(origin)) if piece.seat == p.seat]
        if await Choose(p.seat, "homeward", prompt, ways, facts=(origin, home)) == ALONE:
            s.tell("{0:seat}'s leader hurries alone {1:path}.", p.seat, [origin, home])
            self.lose(s, origin, leader)
            s.add(home, leader)
        elif not commanded(p, leader):
            s.tell("{0:seat}'s leader has moved already, and his army stays with him.", p.seat)
        elif home in explore(self.overland, origin):
            await self.march_home(s, p, origin, home)
        else:
            await self.sail_home(s, p, origin, home)

    def ways_home(self) -> Sequence[str]:
        return ALONE, WITH_ARMY

    async def ask_followers(
        self, s: State, p: Player, levies: list[Piece], most: int | None = None
    ) -> list[Piece]:
        if not levies or most == 0:
            return []
        groups = grouped(s, p.seat, levies)
        return await pick(p.seat, "followers", "Which levies follow?", groups, least=0, most=most)

    async def march_home(self, s: State, p: Player, origin: str, home: str) -> None:
        self.muster(s, p)
        troops = [piece for piece in commanded(p, s.at(origin)) if piece.kind != FLEET]
        army = [piece for piece in troops if piece.kind != LEVY]
        path = await self.road_home(s, p, origin, home, max(map(self.mp_left, army), default=0))
        if len(path) > 1:
            army += await self.ask_followers(s, p, of_kind(LEVY, troops))
        else:
            s.tell("{0:seat}'s army cannot move.", p.seat)
        legs: dict[int, list[Piece]] = {}
        for piece in army:
            if steps := self.steps_along(path, self.mp_left(piece)):
                legs.setdefault(steps, []).append(piece)
        for steps, leg in legs.items():
            self.tell_march(s, p, leg, path[: steps + 1])
        self.set_out(s, origin, [piece for leg in legs.values() for piece in leg])
        for steps in sorted(legs, reverse=True):
            self.walk(s, p, changed(legs[steps], halted=True), path[: steps + 1])
        s.change(origin, [piece for piece in s.at(origin) if piece.pace], pace=0)

    def steps_along(self, path: Sequence[str], mp: int) -> int:
        costs = accumulate(self.entry_costs[province] for province in path[1:])
        return sum([cost <= mp for cost in costs])

    async def road_home(self, s: State, p: Player, origin: str, home: str, mp: int) -> list[str]:
        """As much of the best route as `mp` will cover."""
        hostile = self.hostile_areas(s, p)
        detour = sum(self.entry_costs.values())
        costs = {name: cost + detour * (name in hostile) for name, cost in self.entry_costs.items()}
        # Reckoned from home, each figure counts the province itself and all between it and home.
        toil, _ = within(self.overland, home, _ENDLESS, costs)
        path = [origin]
        while path[-1] != home and (len(path) == 1 or path[-1] not in hostile):
            neighbours = self.overland[path[-1]]
            least = min([toil[name] for name in neighbours])
            best = [n for n in neighbours if toil[n] == least and self.entry_costs[n] <= mp]
            if not best:
                break
            prompt = "Which way does your army go from {0}?"
            path.append(await Choose(p.seat, "road home", prompt, best, facts=(path[-1],)))
            mp -= self.entry_costs[path[-1]]
        return path

    async def sail_home(self, s: State, p: Player, origin: str, home: str) -> None:
        troops = [x for x in commanded(p, s.at(origin)) if x.kind != FLEET and self.can_sail(x)]
        army = [piece for piece in troops if piece.kind != LEVY]
        needed = max(1, len(army) - len(of_kind(LEADER, army)))
        ferries = {
            shore: found
            for shore, found in self.ferries(s, p, origin).items()
            if len(found) >= needed
        }
        steps, _ = within(self.all_ways, home, _ENDLESS, self.sea_costs)
        nearest = min([steps.get(shore, _ENDLESS) for shore in ferries], default=_ENDLESS)
        if not army or nearest >= steps.get(origin, _ENDLESS):
            s.tell("{0:seat}'s fleets cannot bring his army nearer home.", p.seat)
            return
        shores = [shore for shore in ferries if steps[shore] == nearest]
        shore = await Choose(p.seat, "land in", "Where does your army land?", shores)
        room = len(ferries[shore]) - len(land_units(army))
        army += await self.ask_followers(s, p, of_kind(LEVY, troops), room)
        for fleet, start, end in ferries[shore][: max(1, len(land_units(army)))]:
            s.remove(start, [fleet])
            s.add(end, [structs.replace(fleet, halted=True)])
        s.tell("{0:seat} ships {1:counts} {2:path}.", p.seat, tally(army), [origin, shore])
        self.arrive(s, p, shore, changed(self.set_out(s, origin, army), halted=True, landed=True))

    def ferries(self, s: State, p: Player, origin: str) -> dict[str, list[tuple[Piece, str, str]]]:
        """For each coast, the fleets that can take troops there from `origin`: each with the area
        where it is, and the sea zone where it would end.
        """
        patrols = self.hostile_areas(s, p, (FLEET,))
        closed = patrols.union(self.closed_ports(s, p, patrols))
        found: dict[str, list[tuple[Piece, str, str]]] = {}
        for start, pieces in s.forces(p.seat).items():
            for fleet in commanded(p, of_kind(FLEET, pieces)) if start not in patrols else ():
                mp = self.mp_left(fleet)
                fetch, _ = within(self.waterways, start, mp, self.sea_costs, closed=closed)
                ends: dict[str, str] = {}
                for sea in filter(fetch.__contains__, self.coasts[origin]):
                    left = mp - fetch[sea]
                    for end in within(self.waterways, sea, left, self.sea_costs, closed=closed)[0]:
                        ends = (
                            dict.fromkeys(self.coasts[end] if end in self.seas else (), end) | ends
                        )
                for shore, end in ends.items():
                    found.setdefault(shore, []).append((fleet, start, end))
        return found
