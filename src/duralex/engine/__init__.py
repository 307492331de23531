"""The engine knows no game. These are the names that a game's rules are written with."""

from .clauses import clause
from .events import Parts, at_least, total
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
    "Parts",
    "Points",
    "Positive",
    "Rules",
    "Step",
    "Together",
    "at_least",
    "clause",
    "inserted",
    "step",
    "total",
]
