"""An evening with Conquest's umpire, as the players would type it."""

import msgspec

from duralex.engine import evening as evenings
from duralex.engine.catalogue import choose_rules
from duralex.engine.events import worded
from duralex.engine.scene import Figure, Status
from tests.conquest.table import FACES, VARIANT

NAMES = "Antonius", "Marcus", "Caius", "Flavia"


class Phone:
    def __init__(self, amendments=VARIANT, settings=None, names=NAMES, season=1, **figures):
        """Capitalised arguments are players, with their VP and chaos."""
        rules = choose_rules("conquest", amendments.split(), settings=settings)
        self.evening, typed = evenings.open_evening(rules, [*names]), {"Season": season}
        for name, (vp, chaos) in figures.items():
            typed |= {f"{name}: VP": vp, f"{name}: {rules.chaos_word.title()}": chaos}
        self.consult("set-figures", typed)

    def consult(self, aid, *answers):
        self.evening = evenings.consult(self.evening, aid)
        return self.say(*answers)

    def say(self, *answers):
        """A word answers a form of one choice. Each answer is stored, as on the server."""
        for answer in answers:
            tapped = isinstance(answer, str) and self.asking.shape == "form"
            after = evenings.answer(self.evening, {"Choice": answer} if tapped else answer)
            self.evening = msgspec.json.decode(msgspec.json.encode(after), type=evenings.Evening)
        return self

    def roll(self, letters):
        return self.say(*[FACES[letter] for letter in letters.replace(" ", "")])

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
        """Of the aid under way, or else of the last, each after its clause."""
        events = self.sitting.lines if self.evening.current else self.evening.past[-1].lines
        return [f"{e.clause} {worded(e.template, e.values, self.evening.names)}" for e in events]

    @property
    def status(self):
        return next(item.text for item in self.sitting.standing if isinstance(item, Status))

    def figures(self, name):
        """The VP and the chaos on show."""
        seat, shown = self.evening.names.index(name), self.sitting.standing
        return " / ".join(f.value for f in shown if isinstance(f, Figure) and f.seat == seat)
