"""The whole base game: the class that amendments inherit from."""

from .bot.judgement import Judgement
from .checks import Checks
from .contests import Contests
from .corrections import Corrections
from .display import Display
from .measures import Measures
from .offers import Offers
from .positions import Positions
from .secrets import Secrets


class Civilization(
    Offers, Display, Corrections, Contests, Secrets, Judgement, Positions, Checks, Measures
):
    pass
