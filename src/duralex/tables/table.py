"""One hosted game. Every change is stored before anybody can see it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from threading import RLock

from msgspec import structs

from duralex.bots import bot
from duralex.engine.errors import BadInput, CannotResume, StaleQuestion
from duralex.engine.recorded import RecordedGame
from duralex.engine.records import Record

from .chronicle import Chronicle
from .manners import Manners
from .store import HUMAN, Listing, Store

_logger = logging.getLogger(__name__)


class Table:
    game: RecordedGame | None
    """None if today's rules cannot play it on. Its journal can still be read."""
    trouble: str
    listing: Listing
    record: Record
    """The game as it is stored."""
    _writes: int

    def __init__(self, store: Store, table_id: str) -> None:
        self.id = table_id
        self.lock = RLock()
        self._store = store
        self._chronicle = Chronicle()
        self._load()
        self.manners = Manners(self.humans)

    @property
    def chronicle(self) -> Chronicle:
        self._chronicle.follow(self.record.journal)
        return self._chronicle

    @property
    def length(self) -> int:
        return len(self.record.journal)

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.listing.seats) if player == HUMAN]

    def refresh(self) -> None:
        """Catch up with the database, which a second server may be writing to."""
        with self.lock:
            if self._store.writes(self.id) != self._writes:
                self._load()

    def playable(self) -> RecordedGame:
        if self.game is None:
            raise CannotResume(self.trouble)
        return self.game

    def check_human(self, seat: int) -> None:
        if seat not in self.humans:
            raise BadInput("That seat is not a human player's.")

    def answer(self, seat: int, question_id: int, answer: object) -> None:
        with self._changing() as game:
            game.answer(answer, seat, to=question_id)
            if seat in self.humans:
                self.manners.new_round(game)

    def undo(self, seat: int, length: int) -> None:
        """`length` is the journal's as the player saw it, so that a double click undoes once."""
        with self._changing() as game:
            if length != self.length:
                raise StaleQuestion("The game has moved on since you looked.")
            game.undo(seat)

    def leave_order(self, seat: int, order_id: str) -> None:
        with self._changing() as game:
            game.leave_order(seat, order_id)

    def waits_for_bots(self) -> bool:
        with self.lock:
            asked = self.game.asked if self.game and not self.trouble else []
            return any(seat not in self.humans for seat in asked)

    def bot_asked(self) -> int | None:
        """The bot whose turn it is to answer. There is none while they give a human time."""
        with self.lock:
            return self.manners.next_bot(self.playable()) if self.waits_for_bots() else None

    def move_bot(self) -> None:
        """Let a bot answer. It thinks outside the lock, on a clone that holds no secrets."""
        with self.lock:
            if (seat := self.bot_asked()) is None:
                return
            game = self.playable()
            question_id, length = game.question_id(seat), self.length
            # Hashed from the dice key, so that a seeded table repeats and no other can be foreseen.
            rng = Random(f"{game.state.key}/{question_id}")
            twin = game.redealt(seat, rng)
        question = twin.question(seat)
        try:
            player = bot(self.listing.seats[seat], rng.getrandbits(64))
            answer = question.check(player.answer(twin, seat))
        except Exception:  # A poor move is better than a game that cannot go on.
            _logger.exception("A bot failed at table %s, and answers at random", self.id)
            answer = question.sample(rng)
        with self.lock:
            # A seat keeps its question while others answer, but not the offer that it would take.
            if length == self.length and self.manners.allow(self.playable(), seat, answer):
                self.answer(seat, question_id, answer)

    @contextmanager
    def _changing(self) -> Iterator[RecordedGame]:
        with self.lock:
            game = self.playable()
            yield game
            self._save(game)
            self.trouble = ""

    def _save(self, game: RecordedGame) -> None:
        new = game.journal[self.length :]
        listing = self.listing.after([item for entry in new for item in entry.changed])
        progress = game.progress()
        try:
            self._store.append(self.id, self._writes, new, progress, listing)
        except Exception:
            self._resume()
            raise
        self.record = structs.replace(self.record, progress=progress, journal=game.journal.copy())
        self.listing = listing
        self._writes += 1

    def _resume(self) -> None:
        """Take up the last position that was stored, without needing the database."""
        self.trouble = ""
        try:
            self.game = RecordedGame.resume(self.record)
        except CannotResume as problem:
            self.game, self.trouble = None, str(problem)

    def _load(self) -> None:
        self.listing, self.record, self._writes = self._store.load(self.id)
        self._resume()
        if self.game and len(self.game.journal) > self.length:
            self._save(self.game)
