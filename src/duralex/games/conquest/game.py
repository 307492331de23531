"""The whole base game: the class that amendments inherit from."""

from .bot.judgement import Judgement
from .contests import Contests
from .corrections import Corrections
from .display import Display
from .measures import Measures
from .offers import Offers
from .positions import Positions


class Conquest(Offers, Display, Judgement, Positions, Corrections, Contests, Measures):
    pass
