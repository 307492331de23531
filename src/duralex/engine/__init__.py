"""The engine knows no game. These are the names that a game's rules are written with."""

from .clauses import clause
from .events import Parts, at_least, total
from .flaws import Flaw, flaw, naming
from .points import Points
from .questions import Amounts, Barred, Choose, First, Together
from .rules import Rules
from .settings import Count, Positive
from .state import BaseState, Step, inserted, step

__all__ = [
    "Amounts",
    "Barred",
    "BaseState",
    "Choose",
    "Count",
    "First",
    "Flaw",
    "Parts",
    "Points",
    "Positive",
    "Rules",
    "Step",
    "Together",
    "at_least",
    "clause",
    "flaw",
    "inserted",
    "naming",
    "step",
    "total",
]
