"""Who sits where: links, invitations, and what the host can change at a table."""

from typing import Any

from duralex.bots import bot_names
from duralex.engine.errors import BadInput, StaleQuestion, match
from duralex.engine.events import counted
from duralex.engine.rules import Rules

from . import clocks, keys, rollback
from .change import Change
from .listing import HUMAN, Chair
from .table import Table


def kind_of_player(name: str, rules: Rules[Any]) -> str:
    return match(name, [HUMAN, *bot_names(rules.styles)], "kind of player")


def check_deadline(seconds: int | None) -> None:
    if seconds is not None and not clocks.SHORTEST_DEADLINE <= seconds <= clocks.LONGEST_DEADLINE:
        span = f"{word_time(clocks.SHORTEST_DEADLINE)} to {word_time(clocks.LONGEST_DEADLINE)}"
        raise BadInput(f"A deadline is from {span}.")


def word_time(seconds: int) -> str:
    units = ("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)
    return next(counted(seconds // size, unit) for unit, size in units if seconds % size == 0)


def _check_online(table: Table) -> None:
    if not table.listing.online:
        raise BadInput("At this table all play at one screen.")


def _check_seat(table: Table, seat: int) -> None:
    _check_online(table)
    if seat not in range(len(table.listing.seats)):
        raise BadInput(f"There is no seat {seat} at this table.")


def _give_link(change: Change, seat: int) -> str:
    key, waiting = keys.new_key(), bool(change.listing.free)
    change.also.append(lambda db, table_id: keys.grant(db, table_id, key, [str(seat)]))
    change.relist(taken=tuple(sorted({*change.listing.taken, seat})))
    if waiting and not change.listing.free:
        clocks.restart(change)
    return key


def take_seat(table: Table, seat: int) -> str:
    """The key of a seat that was free."""
    _check_seat(table, seat)
    with table.changing() as change:
        if seat not in change.listing.free:
            raise StaleQuestion(f"{change.listing.names[seat]}'s seat is not free.")
        return _give_link(change, seat)


def hand_over(table: Table, seat: int, player: str) -> str | None:
    """Give a seat to a bot, or to a new link, whose key is returned. Its old links die."""
    _check_seat(table, seat)
    player = kind_of_player(player, table.rules)
    with table.changing() as change:
        listing, old = change.listing, change.chairs[seat]
        if listing.over:
            raise BadInput("The game is over.")
        change.also.append(lambda db, table_id: keys.revoke(db, table_id, str(seat)))
        # The standing order is part of the game, so it stays, and must still be reviewed.
        change.chairs[seat] = Chair(
            last_move=old.last_move,
            last_message=old.last_message,
            order=old.order,
            grounds=old.grounds,
        )
        change.relist(
            seats=(*listing.seats[:seat], player, *listing.seats[seat + 1 :]),
            taken=tuple(each for each in listing.taken if each != seat),
            hand_overs=listing.hand_overs + 1,
        )
        # The host could take the seat himself, so all are told.
        to = "a new link" if player == HUMAN else "a bot"
        change.announce(f"The host hands {{0:seat}}'s seat to {to}.", seat)
        rollback.withdraw(change)
        if listing.free and not change.listing.free:
            clocks.restart(change)
        return _give_link(change, seat) if player == HUMAN else None


def another_link(table: Table, role: str) -> str:
    """One more key for a role. Only a hash is kept, so an earlier one cannot be shown again."""
    _check_online(table)
    key = keys.new_key()
    with table.store.writing() as db:
        keys.grant(db, table.id, key, [role])
    return key


def set_deadline(table: Table, seconds: int | None) -> None:
    _check_online(table)
    check_deadline(seconds)
    with table.playing() as (change, _):
        change.relist(deadline=seconds)
        clocks.restart(change)
        if seconds:
            change.announce("The host allows {0} for each answer.", word_time(seconds))
        else:
            change.announce("The host lifts the deadline.")


def close(table: Table) -> None:
    """End a game where it stands, for good. That opens its secrets."""
    with table.changing() as change:
        if not change.listing.over:
            change.announce("The host closes the game.")
            change.relist(closed=True, rollback=None)
