"""The whole base game: the class that amendments inherit from."""

from .bot.judgement import Judgement
from .contests import Contests
from .corrections.ledger import Corrections
from .display.offers import Offers
from .measures import Measures
from .rules.checks import Checks


class SemperVictor(Offers, Judgement, Corrections, Contests, Checks, Measures):
    pass
