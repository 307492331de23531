"""The whole base game: the class that amendments inherit from."""

from .display import Display
from .offers import Offers
from .positions import Positions


class Successors(Offers, Display, Positions):
    pass
