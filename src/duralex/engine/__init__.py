"""The engine knows no game. Rules and plug-ins are written with these names.

They are promised. The modules that they come from are private.
"""

from .clauses import clause
from .counts import Counts
from .events import Parts, at_least, total
from .flaws import Flaw, flaw, naming
from .measures import Tally
from .points import Points
from .questions import Amounts, Answer, Barred, Choose, First, Question, Together
from .rules import Rules
from .scene import Figure
from .settings import Count, Positive
from .state import BaseState, Step, inserted, step

__all__ = [
    "Amounts",
    "Answer",
    "Barred",
    "BaseState",
    "Choose",
    "Count",
    "Counts",
    "Figure",
    "First",
    "Flaw",
    "Parts",
    "Points",
    "Positive",
    "Question",
    "Rules",
    "Step",
    "Tally",
    "Together",
    "at_least",
    "clause",
    "flaw",
    "inserted",
    "naming",
    "step",
    "total",
]
