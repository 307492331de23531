"""The pages, and the pieces of HTML that the table page fetches."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse, HTMLResponse
from jinja2 import ChoiceLoader, PackageLoader

from duralex.bots import BOTS
from duralex.engine import rulebook
from duralex.engine.catalogue import box, boxes, choose_rules, describe, opening
from duralex.engine.errors import BadInput, match
from duralex.engine.events import Event
from duralex.engine.rules import Rules
from duralex.engine.scene import Item, Side
from duralex.engine.search import search
from duralex.render import board, html
from duralex.render.regions import Sight, regions
from duralex.tables.store import HUMAN
from duralex.tables.table import Table
from duralex.tables.views import LOG_LINES, View, caught_up, next_stop, view

from .depends import TheHost, TheTable, json

router = APIRouter()

_templates = html.templates.overlay(
    loader=ChoiceLoader([PackageLoader("duralex.web"), PackageLoader("duralex.render")])
)
_templates.filters["describe"] = describe


def page(template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(context), status)


@router.get("/")
def home(host: TheHost, game: str = "") -> Response:
    saved = [
        (table_id, datetime.fromtimestamp(updated), listing)
        for table_id, updated, listing in host.store.listings()
    ]
    chosen = box(game or next(iter(boxes())))
    sides = {scenario: _usual_sides(chosen.id, scenario) for scenario in chosen.scenarios}
    return page("home.html", boxes=boxes(), box=chosen, bots=BOTS, saved=saved, sides=sides)


def _sides(items: Iterable[Item]) -> dict[int, str]:
    return {item.seat: item.text for item in items if isinstance(item, Side)}


@cache
def _usual_sides(game: str, scenario: str) -> dict[int, str]:
    rules = choose_rules(game, scenario=scenario)
    return _sides(rules.scene(opening(rules, None, 0)))


@router.get("/book.css")
def book_style() -> Response:
    return Response(_templates.get_template("book.css").render(), media_type="text/css")


@router.get("/games/{game}/board.webp")
def board_picture(game: str) -> Response:
    return FileResponse(box(game).data / "map/board.webp", media_type="image/webp")


@router.get("/games/{game}/rules")
def game_rules(
    game: str,
    amendments: Annotated[list[str] | None, Query(alias="with")] = None,
    scenario: str | None = None,
    q: str = "",
    errata: bool = False,
) -> Response:
    names = [name for names in amendments or () for name in names.split(",") if name]
    rules = choose_rules(game, names, scenario=scenario)
    kept = [("with", name) for name in names]
    kept += [("scenario", rules.rule_set.scenario)] if scenario else []
    return _book_page(
        rules, q, errata, back=f"/?game={rules.rule_set.game}", kept=kept, browsing=True
    )


@router.get("/tables/{table_id}/rules")
def table_rules(table: TheTable, q: str = "", errata: bool = False) -> Response:
    return _book_page(_rules_of(table), q, errata, back=f"/tables/{table.id}", kept=[])


def _rules_of(table: Table) -> Rules[Any]:
    if table.game:
        return table.game.rules
    found, scenario = box(table.listing.game), table.listing.scenario
    return choose_rules(found.id, scenario=scenario if scenario in found.scenarios else None)


def _book_page(
    rules: Rules[Any],
    query: str,
    errata: bool,
    *,
    back: str,
    kept: list[tuple[str, str]],
    browsing: bool = False,
) -> Response:
    """`kept` is what its links keep of the query. One who is `browsing` can change scenario."""
    found = box(rules.rule_set.game)
    book, problem = rulebook.rulebook(rules), ""
    articles = [article for article in book.values() if article.active or errata]
    if query.strip():
        try:
            articles = search(book, found.spellings.respelt(query))
        except BadInput as nothing:
            articles, problem = [], str(nothing)
    return page(
        "rules.html",
        box=found,
        scenario=found.scenarios.get(rules.rule_set.scenario),
        browsing=browsing,
        book=book,
        clauses=book,
        articles=rulebook.from_original(articles) if errata else articles,
        original=rulebook.original_of(book),
        errata=errata,
        errata_url="?" + urlencode([*kept, ("errata", 1)]),
        query=query,
        problem=problem,
        back=back,
        kept=kept,
        rules_url="?" + urlencode(kept) if query or errata else "",
    )


@router.get("/tables/{table_id}/rules/{number}")
def clause(table: TheTable, number: str) -> Response:
    book = rulebook.rulebook(_rules_of(table))
    found = book[match(number, book, "clause")]
    rules_url = f"/tables/{table.id}/rules"
    return page("clause.html", found=found, book=book, clauses=book, rules_url=rules_url)


@router.get("/tables/{table_id}")
def table_page(table: TheTable) -> Response:
    game = table.listing.game
    return page(
        "table.html",
        table=table,
        box=box(game),
        scenario=box(game).scenarios.get(table.listing.scenario),
        names=table.listing.names,
        sides=_sides(table.record.journal[0].changed),
        board=board.geometry(game),
        orders=table.game.rules.standing_orders() if table.game else [],
        orders_title=table.game.rules.orders_title if table.game else "",
        icons=board.icons(game),
        rules_url=f"/tables/{table.id}/rules",
    )


@router.get("/tables/{table_id}/frame")
def frame(
    table: TheTable,
    seat: int | None = None,
    at: int | None = None,
    after: int | None = None,
    live: bool = False,
    lines: int = LOG_LINES,
) -> Response:
    """The regions of the table page at one moment, as one seat sees them.

    All that happened `after` an earlier moment is news. A `live` page never lags behind a question.
    """
    with table.lock:
        shown = view(table, seat, caught_up(table, at) if live else at, lines)
    after = shown.at - 1 if after is None else after
    latest = [event for moment, event in shown.log if moment > after]
    game = table.listing.game
    rules_url, clauses = f"/tables/{table.id}/rules", _clause_numbers(game)
    drawn = regions(_sight(game, shown, latest), rules_url=rules_url, clauses=clauses)
    events = [event for _, event in shown.log]
    log = _templates.get_template("log.html")
    drawn["log"] = log.render(
        events=events, names=shown.names, rules_url=rules_url, clauses=clauses
    )
    earlier = (moment for moment, _ in reversed(shown.log) if moment < shown.at)
    return json(
        {
            "regions": drawn,
            "seat": shown.seat,
            "at": shown.at,
            "length": shown.length,
            "next": shown.next_event_at,
            "nextStop": next_stop(table, shown),
            "previous": next(earlier, max(1, shown.at - 1) if shown.log_cut else 1),
            "lines": len(latest),
            "logCut": shown.log_cut,
            "asked": shown.asked,
            "undoSeat": shown.undo_seat,
            "questionId": shown.question_id,
            "topic": shown.prompt.topic if shown.prompt else None,
            "order": shown.order,
            "trouble": shown.trouble,
        }
    )


@cache
def _clause_numbers(game: str) -> frozenset[str]:
    return frozenset(rulebook.clause_numbers(game))


def _sight(game: str, shown: View, latest: list[Event]) -> Sight:
    return Sight(
        game=game,
        seat=shown.seat,
        names=shown.names,
        bots={seat: player for seat, player in enumerate(shown.seats) if player != HUMAN},
        asked=shown.asked,
        items=shown.items,
        changed=shown.changed,
        orders=shown.orders,
        latest=latest,
        prompt=shown.prompt,
        previews={outlook.value: outlook.events for outlook in shown.outlooks},
        next_prompts={outlook.value: outlook.then for outlook in shown.outlooks if outlook.then},
    )
