"""The whole base game: the class that amendments inherit from."""

from .bot.steady import SteadyPlay
from .checks import Checks
from .offers import Offers
from .positions import Positions


class SemperVictor(Offers, SteadyPlay, Positions, Checks):
    pass
