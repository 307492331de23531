"""The whole base game: the class that amendments inherit from."""

from .bot.steady import SteadyPlay
from .contests import Contests
from .corrections import Corrections
from .display import Display
from .offers import Offers


class Successors(Offers, Display, SteadyPlay, Corrections, Contests):
    pass
