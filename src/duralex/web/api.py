"""The JSON API: a seat's scene, events and question, and what it can do about them."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from msgspec import Struct

import duralex
from duralex.engine.errors import BadInput
from duralex.engine.events import worded
from duralex.tables.table import Table
from duralex.tables.views import LOG_LINES, view

from .depends import TheHost, TheTable, body, json

router = APIRouter(prefix="/api/v1/tables")

_GLANCE_SECONDS = 0.05


class Seat(Struct, forbid_unknown_fields=True):
    name: str
    player: str


class NewTable(Struct, forbid_unknown_fields=True):
    game: str
    seats: list[Seat]
    scenario: str | None = None
    amendments: list[str] = []
    settings: dict[str, Any] = {}
    curtain: bool = True
    seed: int | None = None


class Reply(Struct, forbid_unknown_fields=True):
    seat: int
    question_id: int
    answer: Any


class Undo(Struct, forbid_unknown_fields=True):
    seat: int
    length: int


class Order(Struct, forbid_unknown_fields=True):
    seat: int
    order: str


@router.post("")
def create(host: TheHost, new: Annotated[NewTable, Depends(body(NewTable))]) -> Response:
    names = [seat.name for seat in new.seats]
    game = duralex.new_game(
        new.game,
        names,
        amendments=new.amendments,
        settings=new.settings,
        scenario=new.scenario,
        seed=new.seed,
    )
    table = host.create(game, [seat.player for seat in new.seats], curtain=new.curtain)
    return json({"id": table.id}, 201)


@router.get("/{table_id}")
def show(
    table: TheTable, seat: int | None = None, at: int | None = None, lines: int = LOG_LINES
) -> Response:
    return json(view(table, seat, at, lines))


@router.delete("/{table_id}")
def delete(host: TheHost, table_id: str) -> Response:
    host.delete(table_id)
    return json({})


@router.post("/{table_id}/answer")
def answer(
    host: TheHost, table: TheTable, reply: Annotated[Reply, Depends(body(Reply))]
) -> Response:
    table.check_human(reply.seat)
    with table.lock:
        table.answer(reply.seat, reply.question_id, reply.answer)
        receipt = _receipt(table, reply.seat)
    host.wake(table)
    return receipt


@router.post("/{table_id}/undo")
def undo(table: TheTable, request: Annotated[Undo, Depends(body(Undo))]) -> Response:
    table.check_human(request.seat)
    with table.lock:
        table.undo(request.seat, request.length)
        return _receipt(table, request.seat)


@router.post("/{table_id}/order")
def order(
    host: TheHost, table: TheTable, request: Annotated[Order, Depends(body(Order))]
) -> Response:
    table.check_human(request.seat)
    with table.lock:
        table.leave_order(request.seat, request.order)
        receipt = _receipt(table, request.seat)
    host.wake(table)
    return receipt


def _receipt(table: Table, seat: int) -> Response:
    game = table.playable()
    question_id = game.question_id(seat) if seat in game.asked else None
    return json({"length": table.length, "question_id": question_id})


@router.post("/{table_id}/preview")
def preview(table: TheTable, reply: Annotated[Reply, Depends(body(Reply))]) -> Response:
    table.check_human(reply.seat)
    with table.lock:
        game = table.playable()
        _, events = game.tried(reply.answer, game.seat_asked(reply.question_id, reply.seat))
    lines = [
        {"clause": e.clause, "text": worded(e.template, e.values, game.names), "heading": e.heading}
        for e in events
    ]
    return json({"lines": lines})


@router.get("/{table_id}/record")
def record(table: TheTable) -> Response:
    if not table.listing.winners and table.game:
        raise BadInput("A record holds every secret, so it opens only when the game is over.")
    response = json(table.record)
    name = f"{table.listing.game}-{table.id}.json"
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


@router.get("/{table_id}/events")
async def events(request: Request, table: TheTable) -> StreamingResponse:
    """Server-sent events: the journal's length, now and whenever the table changes."""

    async def stream() -> AsyncIterator[str]:
        yield "retry: 1000\n\n"
        told = None
        while not request.app.state.closing():
            if told != (now := (table.length, table.trouble)):
                told = now
                yield f"data: {now[0]}\n\n"
            await asyncio.sleep(_GLANCE_SECONDS)

    return StreamingResponse(stream(), media_type="text/event-stream")
