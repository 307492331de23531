"""How each option is put to a player: its words, its hint, and what to click for it."""

from .display import Display


class Offers(Display):
    pass
