"""The umpire's aids, for a game on cardboard. They know nothing of our map."""

from .drought import DroughtAid
from .prices import Prices
from .sea_people import SeaPeopleAid
from .sizes import Sizes

AIDS = Prices, Sizes, SeaPeopleAid, DroughtAid
