"""The whole base game: the class that amendments inherit from."""

from .bot.steady import SteadyPlay
from .display import Display
from .offers import Offers
from .positions import Positions


class Successors(Offers, Display, SteadyPlay, Positions):
    pass
