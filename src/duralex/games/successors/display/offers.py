"""How each option is put to a player: its words, its hint, and what to click for it."""

from typing_extensions import override

from duralex.engine import Amounts
from duralex.engine.events import word_counts
from duralex.engine.questions import Question
from duralex.engine.scene import Offer

from ..rules import fleets, turn
from ..rules.combat import FORCE_BATTLE, NO_ATTACK
from ..rules.homeward import ALONE, WITH_ARMY
from ..rules.names import kind_in, party, tally
from ..rules.sea_combat import ENGAGE
from ..state import INVADERS, REBELS, Battle, State
from .scene import Display, chit_key

_ICONS = {
    turn.MARCH: "march",
    turn.SAIL: "sail",
    turn.RECRUIT: "infantry",
    turn.BUILD: "fleet",
    turn.BUY: "buy",
    turn.BORROW: "mercenary",
    turn.PROPOSE: "deal",
    turn.GIVE: "gift",
    turn.ATTACK_ENEMY: "battle",
    turn.DISBAND: "retreat",
    turn.PLAY_CHIT: "chit",
    turn.PAY: "treasury",
    turn.DONE: "done",
    fleets.BOARD: "fleet",
    fleets.LAND_TROOPS: "march",
    fleets.STOP: "done",
}
_LABELS = {
    ("set-up", turn.DONE): "Done buying",
    ("revenue", turn.DONE): "Done buying",
    ("movement", turn.DONE): "End movement",
    ("combat", turn.DONE): "No more attacks",
    ("upkeep", turn.PAY): "Pay upkeep",
    ("upkeep", turn.DISBAND): "Disband units",
    ("movement", turn.BORROW): "Borrow units",
    ("movement", turn.GIVE): "Give TP",
    ("revenue", turn.GIVE): "Give TP",
    ("voyage", fleets.BOARD): "Board troops",
    ("voyage", fleets.LAND_TROOPS): "Land troops",
    ("voyage", fleets.STOP): "Stop here",
    ("break", turn.KEEP): "Stay allied",
}
_HINTS = {
    ALONE: "He is placed there at once, and can still move.",
    WITH_ARMY: "He and his army go as far as they can, and that is their move.",
}
_WITH_CHITS = "chit", "own chit", "retreat"
_ALL_BY_DEFAULT = "group", "fleets", "landing", "withdraw", "followers", "leaders aboard"
_FIRST_BY_DEFAULT = "units aboard", "victims", "prizes", "raider"


class Offers(Display):
    @override
    def offer(self, s: State, question: Question, value: str | int) -> Offer:
        offer = super().offer(s, question, value)
        if isinstance(question, Amounts):
            self.present_amount(s, question, offer)
        elif value in self.AREAS:
            offer.area = str(value)
        elif value in self.CHITS and question.topic in _WITH_CHITS:
            offer.card = chit_key(question.seat, str(value))
        elif battle := self.battle_meant(s, question, value):
            ours, theirs = [word_counts(tally(side)) for side in self.array(s, battle)]
            ours, theirs = (theirs, ours) if battle.demanded else (ours, theirs)
            offer.hint = f"You have {ours}. They have {theirs}."
        elif isinstance(value, str):
            offer.label = _LABELS.get((question.topic, value), offer.label)
            offer.icon, offer.hint = _ICONS.get(value, kind_in(value)), _HINTS.get(value, "")
        return offer

    def present_amount(self, s: State, question: Amounts, offer: Offer) -> None:
        name = str(offer.value)
        offer.icon = kind_in(name)
        if question.topic in _ALL_BY_DEFAULT and question.most is None:
            offer.proposed = question.limits[name]
        elif question.topic in _FIRST_BY_DEFAULT or question.topic == "lose":
            names = list(question.limits)[:: -1 if question.topic == "lose" else 1]
            before = sum([question.limits[each] for each in names[: names.index(name)]])
            offer.proposed = max(0, min(question.limits[name], (question.most or 0) - before))

    def battle_meant(self, s: State, question: Question, value: str | int) -> Battle | None:
        """The battle that an answer would start."""
        seat, facts = question.seat, question.facts
        if question.topic == "opponent" and value != NO_ATTACK:
            whites = {party(white): white for white in (REBELS, INVADERS)}
            return Battle(facts[0], seat, whites[value] if value in whites else int(value))
        if value == FORCE_BATTLE:
            return Battle(facts[1], s.active, seat, demanded=True)
        if value == ENGAGE:
            enemy = facts[0] if seat == s.active else seat
            return Battle(facts[2], s.active, enemy, demanded=seat != s.active, at_sea=True)
        return None
