"""Chapter 11: victory points, and who wins."""

from collections.abc import Mapping

from typing_extensions import override

from duralex.engine import clause

from ..state import Player, State
from .geography import Geography

Rank = tuple[int, ...]
"""Compared from the left; the greater comes first."""

_PLACES = "first", "second", "third"


class Scoring(Geography):
    @clause("C11.2", "Scoring the provinces")
    def scoring(self, s: State) -> None:
        """In each key province the players are ranked by their markers, and score the VP that
        C2.2 gives for their places. [variant; source 1]
        A player with no marker there scores nothing. [reconstructed]
        """
        for province in self.key_provinces:
            markers, values = s.markers_in(province), self.province_vp(s, province)
            for seat, place in self.places(s, markers).items():
                if place < len(_PLACES) and (vp := values[place]):
                    s.players[seat].vp += vp
                    template = "{0:seat} is {1} in {2} with {3:#marker}, and scores {4} VP."
                    s.tell(template, seat, _PLACES[place], province, markers[seat], vp)

    def province_vp(self, s: State, province: str) -> tuple[int, ...]:
        return self.AREAS[province].vp_by_place

    @clause("C11.3", "Ties in a province")
    def places(self, s: State, markers: Mapping[int, int]) -> dict[int, int]:
        """Players who are tied score the same, as we infer from the variant's breaking of ties.
        Each has the full VP of the place, and whoever comes next has the next place: with 4, 4
        and 2 markers, two players are first and one is second. [reconstructed]
        """
        ranks = {seat: self.influence_rank(s.players[seat], n) for seat, n in markers.items()}
        levels = sorted(set(ranks.values()), reverse=True)
        return {
            seat: levels.index(ranks[seat])
            for seat in sorted(ranks, key=ranks.__getitem__, reverse=True)
        }

    def influence_rank(self, p: Player, markers: int) -> Rank:
        return (markers,)

    def vp_rank(self, p: Player) -> Rank:
        return (p.vp,)

    def final_rank(self, p: Player) -> Rank:
        return *self.vp_rank(p), p.markers.get(self.CAPITAL, 0), sum(p.markers.values())

    @override
    def winners(self, s: State) -> list[int]:
        best = max(map(self.final_rank, s.players))
        return [p.seat for p in s.players if self.final_rank(p) == best]

    @clause("C11.6", "Victory")
    def end_game(self, s: State) -> None:
        """The player with the most VP after the last season's chaos penalty is the winner.
        [variant; source 1]
        A tie goes to the one with more markers in {CAPITAL}, and then to the one with more
        markers on the map. Players who are still level share the win. [reconstructed]
        """
        s.over = True
        winners = self.winners(s)
        verb = "wins" if len(winners) == 1 else "share the win"
        vp = s.players[winners[0]].vp
        s.tell("{0:seats} {1} with {2} VP{3}.", winners, verb, vp, self.tie_break(s))

    def tie_break(self, s: State) -> str:
        """What settled a tie on VP, as the end of a sentence."""
        first, *others = sorted(s.players, key=self.final_rank, reverse=True)
        second = next((p for p in others if self.final_rank(p) != self.final_rank(first)), None)
        if second is None or second.vp != first.vp:
            return ""
        return f", on {self.precedence(first, second)}"

    def precedence(self, first: Player, second: Player) -> str:
        ahead = first.markers.get(self.CAPITAL, 0) > second.markers.get(self.CAPITAL, 0)
        return f"more markers in {self.CAPITAL if ahead else 'all'}"
