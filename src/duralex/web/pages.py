"""The pages."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, PackageLoader

from duralex.bots import BOTS
from duralex.engine import rulebook
from duralex.engine.box import describe
from duralex.engine.catalogue import build, choose_rules, opening
from duralex.engine.errors import BadInput, match
from duralex.engine.rules import Rules
from duralex.engine.scene import Item, Side
from duralex.engine.search import search
from duralex.engine.shelf import box, boxes
from duralex.render import board, html
from duralex.tables.rooms import room
from duralex.tables.seating import word_time
from duralex.tables.table import Table

from .boards import sheet_of
from .depends import TheVisitor

router = APIRouter()

_templates = html.templates.overlay(
    loader=ChoiceLoader([PackageLoader("duralex.web"), PackageLoader("duralex.render")])
)
_templates.filters.update(describe=describe, word_time=word_time)


def page(template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(context), status)


@router.get("/")
def home(visitor: TheVisitor, game: str = "") -> Response:
    chosen = box(game or next(iter(boxes())))
    sides = {scenario: _usual_sides(chosen.id, scenario) for scenario in chosen.scenarios}
    shown = {"boxes": boxes(), "box": chosen, "bots": BOTS, "sides": sides}
    return visitor.renew(page("home.html", 200, visitor=visitor, games=visitor.games(), **shown))


def _sides(items: Iterable[Item]) -> dict[int, str]:
    return {item.seat: item.text for item in items if isinstance(item, Side)}


@cache
def _usual_sides(game: str, scenario: str) -> dict[int, str]:
    rules = choose_rules(game, scenario=scenario)
    return _sides(rules.scene(opening(rules, None, 0)))


@router.get("/book.css")
def book_style() -> Response:
    return Response(_templates.get_template("book.css").render(), media_type="text/css")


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
def table_rules(visitor: TheVisitor, table_id: str, q: str = "", errata: bool = False) -> Response:
    table = visitor.host.table(table_id)
    return _book_page(_rules_of(table), q, errata, back=f"/tables/{table.id}", kept=[])


def _rules_of(table: Table) -> Rules[Any]:
    if table.game:
        return table.game.rules
    with suppress(Exception):  # An imported record's tables can trip the rulebook in any way.
        rules = build(table.setup.rule_set, table.setup.constants)
        rulebook.rulebook(rules)
        return rules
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
def clause(visitor: TheVisitor, table_id: str, number: str) -> Response:
    table = visitor.host.table(table_id)
    book = rulebook.rulebook(_rules_of(table))
    found = book[match(number, book, "clause")]
    rules_url = f"/tables/{table.id}/rules"
    return page("clause.html", found=found, book=book, clauses=book, rules_url=rules_url)


@router.get("/tables/{table_id}")
def table_page(visitor: TheVisitor, table_id: str) -> Response:
    access = visitor.at(table_id)
    table, game = access.table, access.table.listing.game
    with table.lock:
        sides = _sides(table.chronicle.scene(table.length).values())
    shown = page(
        "table.html",
        table=table,
        room=room(access),
        origins=visitor.site.origins,
        services=list(visitor.host.notices.services),
        bots=BOTS,
        box=box(game),
        scenario=box(game).scenarios.get(table.listing.scenario),
        names=table.listing.names,
        sides=sides,
        sheet=sheet_of(table),
        orders=table.game.rules.standing_orders() if table.game else [],
        orders_title=table.game.rules.orders_title if table.game else "",
        icons=board.icons(game),
        rules_url=f"/tables/{table.id}/rules",
    )
    return visitor.renew(shown)
