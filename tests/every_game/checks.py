"""What must hold in any game, at any question."""

from random import Random

import msgspec
import pytest

from duralex import IllegalAnswer, RecordedGame, bot
from duralex.engine.barter import Barter
from duralex.engine.events import worded
from duralex.engine.prompts import prompt
from duralex.engine.questions import UMPIRE, Choose
from duralex.engine.records import Record, scene_after

NONSENSE = ("no such thing", "", 10**9, -(10**9), 1.5, True, None, [], {"no such thing": 1})


def position(game):
    return msgspec.json.encode(game.state.copy()), game.asked


def snapshot(game):
    return position(game), [prompt(game, seat) for seat in game.asked], game.events()


def stored(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def all_is_conserved(game):
    census = list(game.rules.census(game.state))
    assert census, "the census counts nothing"
    if game.asked != [UMPIRE]:  # A stage that waits for a real die is half done.
        wrong = [row for row in census if row[1] != row[2]]
        assert not wrong, f"not conserved (what, found, expected): {wrong}"


def line_is_sound(game, event, book):
    text = worded(event.template, event.values, game.names)
    assert text.strip(), f"an empty line under {event.clause}"
    assert event.clause in book, f"no clause of the rulebook is cited for: {text}"


def log_is_sound(game, book):
    for entry in game.journal:
        for event in entry.events:
            line_is_sound(game, event, book)


def scene_is_sound(game, book):
    items = list(game.rules.scene(game.state))
    live = {item.key: item for item in items}
    assert len(live) == len(items), "two items of the scene share a key"
    assert stored(scene_after(game.journal)) == stored(live), "the journal has another scene"
    for item in items:
        if clause := getattr(item, "clause", ""):
            assert clause in book
        for line in getattr(item, "lines", ()):
            line_is_sound(game, line, book)


def prompt_is_sound(game, seat, book):
    asked = prompt(game, seat)
    line_is_sound(game, asked.sentence, book)
    assert all(offer.label for offer in asked.offers)
    assert {barred.clause for barred in asked.barred.values()} <= book
    assert stored(asked)["topic"] == game.question(seat).topic


def orders_are_obeyed(game, question):
    if about := getattr(question, "about", ""):
        assert game.rules.asks(game.state, question.seat, about), "a waived question is asked"


def answers_are_legal(game, seat, rng):
    question, taken = game.question(seat), []
    while steps := question.steps(taken):
        taken.append(rng.choice(steps))
    question.check(question.assemble(taken))
    question.check(question.sample(rng))
    if seat != UMPIRE:
        question.check(bot("steady", rng.random()).answer(game, seat))


def illegal_answers_change_nothing(game, seat, offered_before, book, rng):
    question = game.question(seat)
    elsewhere = rng.sample(offered_before, min(6, len(offered_before)))
    if isinstance(question, Choose):
        wrong = [each for each in (*question.among, *elsewhere) if each not in question.options]
    elif isinstance(question, Barter):
        too_many = {card: number + 1 for card, number in question.hand.items()}
        wrong = [{verb: 0} for verb in ("accept", "decline", "withdraw")]
        wrong += [{"accept": terms.number, "give": too_many} for terms in question.offers]
        names = dict.fromkeys(question.goods[: question.names], 1)
        wrong.append({"give": too_many, "name": names, "want": names, "count": question.least})
    else:
        wrong = [{each: 1} for each in elsewhere if each not in question.limits]
        wrong += [{each: n} for each, limit in question.limits.items() for n in (-1, limit + 1)]
    attempts = [(answer, seat) for answer in (*NONSENSE, *wrong)]
    attempts += [(question.sample(rng), s) for s in range(len(game.names)) if s not in game.asked]
    before = position(game), game.progress(), len(game.journal)
    for answer, by in attempts:
        with pytest.raises(IllegalAnswer) as refusal:
            game.answer(answer, by)
            raise AssertionError(f"{answer!r} was accepted from seat {by}")
        assert refusal.value.clause in book, f"no clause is named for refusing {answer!r}"
    assert (position(game), game.progress(), len(game.journal)) == before


def table_talk(game):
    seats = range(len(game.names))
    ids = [game.question_id(seat) for seat in game.asked]
    return ids, [game.can_undo(seat) for seat in seats], [game.scene(seat) for seat in seats]


class Copies:
    """A clone and a loaded save that follow a game. Each is only ever copied from itself."""

    def __init__(self, game):
        self.game, self.clone, self.loaded = game, game.clone(), game

    def save_and_load(self):
        saved = msgspec.json.encode(self.loaded.record())
        self.loaded = RecordedGame.resume(msgspec.json.decode(saved, type=Record))
        assert msgspec.json.encode(self.loaded.record()) == msgspec.json.encode(self.game.record())
        assert position(self.loaded) == position(self.game), "a loaded game differs"

    def answer(self, answer, seat):
        self._before, self.clone = self.clone, self.clone.clone()
        for each in dict.fromkeys((self.game, self.clone, self.loaded)):
            each.answer(answer, seat)
        assert position(self.clone) == position(self.game), "a clone went another way"
        assert position(self.loaded) == position(self.game), "a loaded game went another way"

    def leave_order(self, seat, order):
        game, length = self.game, len(self.game.journal)
        before = table_talk(game)
        for each in dict.fromkeys((game, self.clone, self.loaded)):
            each.leave_order(seat, order)
        assert position(self.clone) == position(self.loaded) == position(game)
        if len(game.journal) == length:
            assert game.order_of(seat).id == order
            assert table_talk(game) == before, "an order was noticed, though play did not go on"

    def undo(self, seat):
        self.game.undo(seat)
        self.loaded.undo(seat)
        self.clone = self._before


class Secrets:
    """The twin test: what a seat is shown must not depend on what it cannot see."""

    def __init__(self, game, rng):
        self.game, self.rng = game, rng
        self.any_hidden = self.any_changed = False

    def twin(self, seat, answer):
        if seat == UMPIRE:
            return None
        game, seed = self.game, self.rng.getrandbits(32)
        before = position(game)
        onlooker = self.rng.randrange(len(game.names))
        assert game.redealt(onlooker, self.rng).scene(onlooker) == game.scene(onlooker), LEAK
        twin = game.redealt(seat, Random(seed))
        assert twin.scene(seat) == game.scene(seat), LEAK
        assert prompt(twin, seat) == prompt(game, seat), "the question tells a secret"
        advice = [bot("steady", seed).answer(each, seat) for each in (twin, game)]
        assert advice[0] == advice[1], "the steady bot reads a secret"
        assert preview(twin, answer, seat) == preview(game, answer, seat), (
            "a preview tells a secret"
        )

        all_is_conserved(twin)
        assert twin.state.key != game.state.key
        again = twin.redealt(seat, Random(seed))
        assert position(again) == position(twin), "a redeal depends on the deal before it"
        assert position(game) == before, "looking changed the game"
        self.any_hidden |= bool(hidden(game, seat))
        self.any_changed |= hidden(twin, seat) != hidden(game, seat)
        return twin

    def compare_after(self, twin, seat, answer):
        """The game has taken `answer`, and could undo it."""
        if self.game.asked != [UMPIRE]:  # Its twin has rolled already.
            twin.answer(answer, seat)
            assert view(twin, seat) == view(self.game, seat), "undo stays open after a secret"

    def were_redealt(self):
        assert self.any_changed or not self.any_hidden, "a redeal changes nothing that is hidden"


LEAK = "the scene tells a secret"


def hidden(game, seat):
    return [item for item in game.rules.scene(game.state) if not item.seen_by(seat)]


def view(game, seat):
    return game.scene(seat), game.asked, seat in game.asked and prompt(game, seat)


def preview(game, answer, seat):
    after, events = game.tried(answer, seat)
    return after and view(after, seat), events
