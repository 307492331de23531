"""The whole base game: the class that amendments inherit from."""

from .bot.steady import SteadyPlay
from .checks import Checks
from .contests import Contests
from .corrections import Corrections
from .offers import Offers


class SemperVictor(Offers, SteadyPlay, Corrections, Contests, Checks):
    pass
