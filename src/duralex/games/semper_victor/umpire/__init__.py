"""The umpire for a game on cardboard."""

from .markers import MarkerAids
from .sheets import SetUpSheets

AIDS = SetUpSheets, MarkerAids
