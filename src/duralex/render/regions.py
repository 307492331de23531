"""A seat's scene, events and question as the regions of the table page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar

from markupsafe import Markup
from msgspec import Struct

from duralex.engine.events import Event
from duralex.engine.orders import StandingOrder
from duralex.engine.prompts import Prompt
from duralex.engine.scene import (
    Caption,
    Card,
    Counter,
    Course,
    Figure,
    Floor,
    Item,
    Leader,
    Lot,
    Marking,
    Notice,
    Offer,
    Panel,
    Plaque,
    Result,
    Status,
    Track,
)

from . import board, charts, market
from .html import templates

Kind = TypeVar("Kind", bound=Item)

REGIONS = (
    *("status", "scores", "details", "cards", "panels", "prompt", "result"),
    *("ground", "areas", "pieces", "bubble", "recap", "log"),
    *("lots", "stall", "wares"),
)
_NUMBERS_AS_BUTTONS = 6


class Shortcut(Struct, frozen=True):
    """One click for an option, or for an option and then an area, a card or a leader."""

    label: str
    icon: str
    answers: tuple[str | int, ...]


class Sight(Struct, kw_only=True):
    """All that the regions are drawn from. It holds nothing that the seat may not see."""

    game: str
    seat: int | None
    names: Sequence[str]
    bots: Mapping[int, str]
    asked: Sequence[int]
    items: Sequence[Item]
    changed: Sequence[str]
    """The keys of the items that the latest events changed."""
    orders: Sequence[StandingOrder]
    latest: Sequence[Event]
    prompt: Prompt | None
    previews: Mapping[str | int, Sequence[Event]]
    next_prompts: Mapping[str | int, Prompt]
    log: Sequence[Event] = ()

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [item for item in self.items if isinstance(item, kind)]


def regions(sight: Sight, *, rules_url: str, clauses: frozenset[str]) -> dict[str, str]:
    def fragment(template: str, **values: object) -> Markup:
        given = [(k, tuple(v) if isinstance(v, list) else v) for k, v in values.items()]
        return _fragment(template, tuple(sight.names), rules_url, clauses, *given)

    context = _context(sight) | {"rules_url": rules_url, "clauses": clauses, "fragment": fragment}
    return {name: templates.get_template(f"{name}.html").render(context) for name in REGIONS}


@lru_cache(maxsize=2048)
def _fragment(
    template: str,
    names: tuple[str, ...],
    rules_url: str,
    clauses: frozenset[str],
    *given: tuple[str, object],
) -> Markup:
    """A part of a region that depends on little, and so seldom changes between frames."""
    page = templates.get_template(f"{template}.html")
    return Markup(page.render(dict(given), names=names, rules_url=rules_url, clauses=clauses))


def _context(sight: Sight) -> dict[str, Any]:
    drawing = board.geometry(sight.game)
    placed = board.place(drawing, sight.all(Counter))
    prompt = sight.prompt
    offers = prompt.offers if prompt else []
    open_offers = [offer for offer in offers if prompt and offer.value not in prompt.barred]
    figures = sight.all(Figure)
    tracks = sight.all(Track)
    named = board.mentioned(drawing, [prompt.sentence]) if prompt else []
    leaders = {each.name: (each, counter) for counter, _ in placed for each in counter.leaders}
    facts = prompt.sentence.values if prompt else ()
    named += [counter.area for name, (_, counter) in leaders.items() if name in facts]
    named += [panel.area for panel in sight.all(Panel) if panel.area]
    picking = prompt is not None and prompt.shape in ("amounts", "points")
    lit = {offer.area: offer for offer in open_offers if offer.area}
    own = {counter.area: point for counter, point in placed[::-1] if counter.seat == sight.seat}
    areas = [offer.area for offer in open_offers if offer.leader]
    shared = {area for area in areas if area and areas.count(area) > 1}
    shortcuts = _shortcuts(sight)
    lots = sorted(sight.all(Lot), key=lambda lot: lot.terms.number)
    return {
        "sight": sight,
        "names": sight.names,
        "events": sight.log,
        "prompt": prompt,
        "board": drawing,
        "placed": placed,
        "standing": {a: [c for c, _ in some] for a, some in groupby(placed, lambda p: p[0].area)},
        "name_tags": board.name_tags(drawing, placed),
        "trails": board.trails(drawing, sight.latest, sight.names, placed, sight.changed),
        "marked": named if prompt else named or board.mentioned(drawing, sight.latest)[:3],
        "plaques": {p.area: p for p in sight.all(Plaque) if p.area in drawing.areas},
        "markings": {m.area: m for m in sight.all(Marking) if m.area in drawing.areas},
        "lit": lit,
        "shared": shared,
        "forecasts": {
            a: (o.hint, o.warning, o.odds) for a, o in lit.items() if not (picking or o.leader)
        },
        "leaders": leaders,
        "notices": sorted(sight.all(Notice), key=lambda notice: notice.key),
        "picks": {a: own.get(a, drawing.areas[a].slots[0]) for a in lit} if picking else {},
        "bubble": _bubble(sight),
        "wares": [offer for offer in offers if offer.ware],
        "floors": sight.all(Floor),
        "lots": lots,
        "gains": market.gains(prompt, lots),
        "courses": sorted(sight.all(Course), key=lambda course: course.seat),
        "captions": sight.all(Caption),
        "card_offers": {offer.card: offer for offer in offers if offer.card},
        "shortcuts": shortcuts,
        "roster": _roster(sight, shortcuts),
        "numbers": _numbers(prompt),
        "cards": sight.all(Card),
        "figures": figures,
        "columns": {f.label: f.clause for f in figures if not f.minor},
        "tracks": [(track, charts.lay_out_track(track)) for track in tracks],
        "panels": sight.all(Panel),
        "statuses": sight.all(Status),
        "results": [(result, charts.plot_scores(result)) for result in sight.all(Result)],
    }


def _shortcuts(sight: Sight) -> dict[str, list[Shortcut]]:
    """By area, card key or leader: the options that pick it, or would go on to ask for it."""
    found = defaultdict(list)
    for offer in sight.prompt.offers if sight.prompt else ():
        if offer.leader:
            for target in filter(None, (offer.leader, offer.area)):
                found[target].append(Shortcut(offer.label, offer.icon, (offer.value,)))
        then = sight.next_prompts.get(offer.value)
        # An option that does something by itself is not the first half of anything.
        if offer.icon and then and then.shape == "choose" and not sight.previews.get(offer.value):
            for second in then.offers:
                label, answers = f"{offer.label} {second.leader}", (offer.value, second.value)
                for target in filter(None, (second.area or second.card, second.leader)):
                    if second.value not in then.barred:
                        found[target].append(Shortcut(label.strip(), offer.icon, answers))
    return dict(found)


def _roster(
    sight: Sight, shortcuts: Mapping[str, Sequence[Shortcut]]
) -> list[tuple[Leader, int | None, str, Shortcut | None]]:
    """Each leader with his seat, his area and what a click on him does. One's own come first."""
    rows = [
        (leader, c.seat, c.area, next(iter(shortcuts.get(leader.name, ())), None))
        for c in sight.all(Counter)
        for leader in c.leaders
    ]
    rows.sort(key=lambda row: ([-value for _, value in row[0].values], row[0].name))
    return sorted(rows, key=lambda row: (row[1] != sight.seat, row[1] or 0))


def _bubble(sight: Sight) -> list[tuple[Offer, list[Offer]]]:
    """The options that are shown on the map, each with the numbers that it would ask for there."""
    found = []
    for offer in sight.prompt.offers if sight.prompt else ():
        if offer.beside:
            then = sight.next_prompts.get(offer.value)
            numbers = [o for o in (then.offers if then else ()) if isinstance(o.value, int)]
            found.append((offer, [o for o in numbers if o.beside == offer.beside]))
    return found


def _numbers(prompt: Prompt | None) -> list[tuple[int, str]]:
    """The options that are numbers, if there are too many for a button each."""
    offers = prompt.offers if prompt else []
    numbers = [(offer.value, offer.label) for offer in offers if isinstance(offer.value, int)]
    counts = not any(offer.beside for offer in offers) and all(
        label[:1].isdigit() for _, label in numbers
    )
    return numbers if counts and len(numbers) > _NUMBERS_AS_BUTTONS else []
