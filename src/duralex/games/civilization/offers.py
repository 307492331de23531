"""How each option is put to a player: its words, its hint, and what to click for it."""

from typing_extensions import override

from duralex.engine.questions import Question
from duralex.engine.scene import Offer

from .display import Display
from .state import State


class Offers(Display):
    @override
    def offer(self, s: State, question: Question, value: str | int) -> Offer:
        offer = super().offer(s, question, value)
        if value in self.AREAS:
            offer.area = str(value)
        return offer
