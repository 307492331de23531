"""The umpire for a game on cardboard."""

from .errata import LastingHomeAids, PersianRevoltAids, RevoltControlAids
from .land import LandAids
from .sea import SeaAids

AIDS = LandAids, SeaAids, LastingHomeAids, PersianRevoltAids, RevoltControlAids
