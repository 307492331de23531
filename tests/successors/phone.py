"""The umpire's page, as a test taps it."""

from duralex.engine import evening as evenings
from duralex.engine.catalogue import choose_rules
from duralex.engine.events import worded
from tests.successors.table import PINNED

_LABELS = {"C": "Cavalry", "I": "Infantry", "E": "Elephants", "L": "Levies"}


def force(group, text):
    """The blanks for `* 2I L`."""
    typed = {}
    for word in text.split():
        if word == "*":
            typed[f"{group}: Leader"] = True
        else:
            typed[f"{group}: {_LABELS[word[-1]]}"] = int(word[:-1] or 1)
    return typed


class Phone:
    def __init__(self, without="", **settings):
        rules = choose_rules("successors", ["errata"], without.split(), PINNED | settings)
        self.evening = evenings.open_evening(rules)

    def consult(self, aid, *answers):
        self.evening = evenings.consult(self.evening, aid)
        return self.say(*answers)

    def say(self, *answers):
        for answer in answers:
            self.evening = evenings.answer(self.evening, answer)
        return self

    def battle(self, attacker, defender, more=None):
        typed = force("Attacker", attacker) | force("Defender", defender)
        return self.consult("battle", typed | (more or {}))

    def revolt(self, rebels, defender, more=None):
        typed = force("New rebels", rebels) | force("Defender", defender)
        return self.consult("uprising", typed | (more or {}))

    @property
    def sitting(self):
        return evenings.sitting(self.evening)

    @property
    def asked(self):
        return self._worded(self.sitting.asking.sentence)

    @property
    def lines(self):
        events = self.sitting.lines if self.evening.current else self.evening.past[-1].lines
        return [self._worded(event) for event in events]

    @property
    def ruling(self):
        assert not self.evening.current, self.asked
        return self.lines[-1]

    def told(self, words):
        return any(words in line for line in self.lines)

    def _worded(self, event):
        return f"{event.clause} {worded(event.template, event.values, self.evening.names)}"
