"""Set strategies for the study of Chaos in Rome. They change a bot's advice, and no rule."""

from typing_extensions import override

from duralex.engine import Choose, clause
from duralex.engine.questions import Answer, Question
from duralex.games.conquest.amendments.praetorians import Praetorians
from duralex.games.conquest.bot.plans import best
from duralex.games.conquest.state import State

LEVY, RECRUIT = "levy taxes", "recruit"


class Strategy(Praetorians, id="strategy"):
    """The first seat's bot keeps to a strategy: usual, levy, seek or calm."""

    STRATEGY = "usual"
    CALM_BELOW = 16

    @override
    @clause("P1", "A set strategy")
    def advise(self, s: State, question: Question) -> Answer | None:
        """The first seat's bot keeps to the strategy "{STRATEGY}". [house rule]"""
        advice = super().advise(s, question)
        if question.seat or not isinstance(question, Choose):
            return advice
        if self.STRATEGY == "calm":
            return self.keep_calm(s, question, advice)
        if question.topic == "levy" and self.must_levy(s):
            return self.LEVY_MOST
        if question.topic == "action" and LEVY in question.options and self.must_levy(s):
            return LEVY
        return advice

    def must_levy(self, s: State) -> bool:
        """`levy` does so once a turn; `seek` in a season's last round, if it can be deadly."""
        if self.STRATEGY == "levy":
            return s.actions_left == self.ACTIONS_PER_TURN
        within_reach = s.actions_left * self.LEVY_MOST // self.TALENTS_PER_CHAOS
        last_round = s.round == self.ROUNDS_PER_SEASON
        return self.STRATEGY == "seek" and last_round and self.is_deadly(s.players[0], within_reach)

    def keep_calm(self, s: State, question: Choose[str], advice: Answer | None) -> Answer | None:
        room = self.CALM_BELOW - 1 - s.players[0].chaos
        if question.topic == "levy" and isinstance(advice, int):
            return min(advice, max(1, room) * self.TALENTS_PER_CHAOS)
        too_dear = {LEVY: room < 1, RECRUIT: room < self.RECRUIT_CHAOS}
        if question.topic == "action" and too_dear.get(str(advice)):
            return best({a: w for a, w in self.worths(s, question).items() if not too_dear.get(a)})
        return advice
