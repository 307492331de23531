"""What one seat is shown of a table. Nothing else of a running game leaves the server."""

from msgspec import Struct

from duralex.engine.events import Event
from duralex.engine.game import Game
from duralex.engine.orders import StandingOrder
from duralex.engine.prompts import Prompt, prompt
from duralex.engine.records import scene_after, story
from duralex.engine.scene import Item

from .table import Table

_LOOK_AHEAD_OPTIONS = 14


class Outlook(Struct):
    """What one option would lead to, as far as the seat may know beforehand."""

    value: str | int
    events: list[Event]
    then: Prompt | None
    """The same seat's next question."""


class View(Struct):
    seat: int | None
    names: tuple[str, ...]
    seats: tuple[str, ...]
    at: int
    """How many entries of the journal have happened in this view."""
    length: int
    items: list[Item]
    changed: list[str]
    """The keys of the items that the last of those entries brought or changed."""
    log: list[tuple[int, Event]]
    """Each event, with the value of `at` from which it has happened."""
    next_event_at: int | None
    trouble: str
    asked: list[int] = []
    undo_seat: int | None = None
    question_id: int | None = None
    prompt: Prompt | None = None
    outlooks: list[Outlook] = []
    order: str | None = None
    """The id of the seat's standing order as it is now, whatever `at` is."""
    orders: list[StandingOrder] = []


def view(table: Table, seat: int | None, at: int | None = None) -> View:
    """The table after `at` entries, or as it stands. A spectator's seat is None."""
    with table.lock:
        if seat is not None:
            table.check_human(seat)
        journal, game = table.record.journal, table.game
        at = len(journal) if at is None else max(1, min(at, len(journal)))
        seen = [(number + 1, event) for number, event in story(journal) if event.seen_by(seat)]
        shown = View(
            seat,
            table.listing.names,
            table.listing.seats,
            at,
            len(journal),
            [item for item in scene_after(journal[:at]).values() if item.seen_by(seat)],
            [item.key for item in journal[at - 1].changed if item.seen_by(seat)],
            [line for line in seen if line[0] <= at],
            next((moment for moment, _ in seen if moment > at), None),
            table.trouble,
        )
        if game and seat is not None and not game.over:
            shown.order, shown.orders = game.order_of(seat).id, game.rules.standing_orders()
        if game and at == len(journal):
            shown.asked = game.asked
            shown.undo_seat = next(filter(game.can_undo, table.humans), None)
            if seat in game.asked:
                shown.question_id, shown.prompt = game.question_id(seat), prompt(game, seat)
                shown.outlooks = _outlooks(game, shown.prompt)
        return shown


def _outlooks(game: Game, asked: Prompt) -> list[Outlook]:
    offers = [offer for offer in asked.offers if not (offer.area or offer.card)]
    if asked.shape != "choose" or len(offers) > _LOOK_AHEAD_OPTIONS:
        return []
    outlooks = []
    for offer in offers:
        if offer.value not in asked.barred:
            twin, events = game.tried(offer.value, asked.seat)
            then = prompt(twin, asked.seat) if twin and asked.seat in twin.asked else None
            outlooks.append(Outlook(offer.value, events, then))
    return outlooks
