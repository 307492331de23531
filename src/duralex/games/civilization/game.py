"""The whole base game: the class that amendments inherit from."""

from .bot.judgement import Judgement
from .contests import Contests
from .corrections.ledger import Corrections
from .display.offers import Offers
from .display.scene import Display
from .display.secrets import Secrets
from .measures import Measures
from .positions import Positions
from .rules.checks import Checks


class Civilization(
    Offers, Display, Corrections, Contests, Secrets, Judgement, Positions, Checks, Measures
):
    pass
