"""The Grain Dole."""

from typing_extensions import override

from duralex.engine import Answer, Choose, Question, Step, clause, inserted, step
from duralex.games.conquest import CivilUnrest, State

FEED, REFUSE = "feed the people", "let them go hungry"


class GrainDole(CivilUnrest, id="grain-dole"):
    """After income you may pay {DOLE_PRICE} talents to shed {DOLE_RELIEF} unrest."""

    DOLE_PRICE = 10
    DOLE_RELIEF = 3

    @override
    def season_steps(self) -> list[Step]:
        return inserted(super().season_steps(), step(self.doles), before=step(self.scoring))

    def doles(self, s: State) -> None:
        s.then(*[step(self.dole, seat) for seat in s.order])

    @clause("P1", "The grain dole", amends="C4.2")
    async def dole(self, s: State, seat: int) -> None:
        """After income, each player in turn may pay {DOLE_PRICE} talents, once, to shed
        {DOLE_RELIEF} unrest. [house rule]
        """
        p = s.players[seat]
        if not p.chaos or p.talents < self.DOLE_PRICE:
            return
        prompt, price = "Do you pay {0} talents for the dole?", self.DOLE_PRICE
        if await Choose(seat, "dole", prompt, [FEED, REFUSE], facts=(price,)) == FEED:
            p.talents -= price
            s.tell("{0:seat} pays {1} talents for the dole.", seat, price)
            self.shed_chaos(s, p, self.DOLE_RELIEF)

    @override
    def advise(self, s: State, question: Question) -> Answer | None:
        if question.topic == "dole":
            return FEED if s.players[question.seat].chaos >= self.DOLE_RELIEF else REFUSE
        return super().advise(s, question)
