"""The table as the players see it."""

from collections.abc import Iterator

from typing_extensions import override

from duralex.engine.scene import Card, Figure, Item, Result, Status

from .printed import Printed
from .state import State


class Display(Printed):
    @override
    def scene(self, s: State) -> Iterator[Item]:
        yield Status("status", f"AD {s.year}")
        for p in s.players:
            yield Figure(f"PV/{p.seat}", p.seat, "PV", str(p.pv), "V14.1")
            for name in dict.fromkeys(p.hand):
                card, key = self.stratagems[name], f"Hand/{p.seat}/{name}"
                yield Card(
                    key, "Hand", p.seat, name, card.text, "", "", card.clause, only=(p.seat,)
                )
        if s.winner is not None:
            years = tuple(map(str, range(s.year - len(s.players[0].scores) + 1, s.year + 1)))
            scores = tuple(p.scores for p in s.players)
            yield Result("result", (s.winner,), (s.winner, 1 - s.winner), years, scores, s.ending)
