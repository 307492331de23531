"""The umpire on a phone, which a test consults answer by answer."""

from duralex.engine import evening as evenings
from duralex.engine.catalogue import choose_rules
from duralex.engine.events import worded

NAMES = "Leon", "Ariadne", "Theron", "Phoebe"


class Phone:
    def __init__(self, also="hellenization", settings=None):
        rules = choose_rules("civilization", also.split(), settings=settings)
        self.evening = evenings.open_evening(rules, [*NAMES])

    def consult(self, aid, *answers):
        self.evening = evenings.consult(self.evening, aid)
        return self.say(*answers)

    def say(self, *answers):
        """A word alone answers a question that takes one tap."""
        for answer in answers:
            tap = isinstance(answer, str) and self.asking.shape == "form"
            self.evening = evenings.answer(self.evening, {"Choice": answer} if tap else answer)
        return self

    @property
    def sitting(self):
        return evenings.sitting(self.evening)

    @property
    def asking(self):
        return self.sitting.asking

    @property
    def blanks(self):
        return {blank.key: blank for blank in self.asking.blanks}

    @property
    def lines(self):
        """Of the ruling that is under way, or else the last, each after its clause."""
        lines = self.sitting.lines if self.evening.current else self.evening.past[-1].lines
        return [f"{line.clause} {worded(line.template, line.values, NAMES)}" for line in lines]

    @property
    def ruling(self):
        """What to do on the board."""
        assert not self.evening.current
        return self.lines[-1].partition(" ")[2]


def holding(**advances):
    """The answer to a form about advances, as in `holding(Leon="Law, Music")`."""
    return {
        f"Advances of {name}": held.split(", ") if held else [] for name, held in advances.items()
    }


def tokens(limit=None, **numbers):
    answer = {f"Tokens of {name}": number for name, number in numbers.items()}
    return answer if limit is None else answer | {"Printed population limit": limit}
