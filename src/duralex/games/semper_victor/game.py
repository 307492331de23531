"""The whole base game: the class that amendments inherit from."""

from .bot.judgement import Judgement
from .checks import Checks
from .contests import Contests
from .corrections import Corrections
from .measures import Measures
from .offers import Offers


class SemperVictor(Offers, Judgement, Corrections, Contests, Checks, Measures):
    pass
