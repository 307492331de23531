"""The whole base game: the class that amendments inherit from."""

from .bot.steady import SteadyPlay
from .checks import Checks
from .display import Display
from .offers import Offers
from .positions import Positions
from .secrets import Secrets


class Civilization(Offers, Display, Secrets, SteadyPlay, Positions, Checks):
    pass
