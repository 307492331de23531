"""The whole base game: the class that amendments inherit from."""

from .bot.judgement import Judgement
from .contests import Contests
from .corrections.ledger import Corrections
from .display.offers import Offers
from .display.scene import Display
from .measures import Measures
from .positions import Positions


class Conquest(Offers, Display, Judgement, Positions, Corrections, Contests, Measures):
    pass
