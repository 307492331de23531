"""The games that are installed, found through the `duralex.games` entry points."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any
from unicodedata import category

import msgspec
from msgspec import Struct

from .clauses import in_order, parts_in
from .dice import new_key
from .errors import BadInput, Clash, match, plain
from .events import listed
from .files import read_rows
from .rules import Rules, RuleSet
from .settings import defaults, resolve
from .spellings import Spellings
from .stacking import Layer, stack
from .state import BaseState

LONGEST_NAME = 24
# Unicode's categories: spaces and joiners; control codes and halves of surrogate pairs.
_UNSEEN, _NOT_TEXT = {"Zs", "Cf"}, {"Cc", "Cs"}


class Source(Struct, frozen=True):
    """What `[source N]` in a clause cites."""

    number: int
    title: str
    address: str


class Bundle(Struct, frozen=True):
    title: str
    amendments: tuple[Layer, ...]
    usual: bool = True
    """False for optional rules, which a new game starts without."""


class Scenario(Struct, frozen=True):
    title: str
    history: str
    amendments: tuple[Layer, ...]
    """Its set-up and special rules, which no other scenario can have. They bring what they need."""


class Box(Struct, frozen=True):
    """A game as it stands on the shelf."""

    id: str
    title: str
    blurb: str
    credit: str
    players: range
    usual_players: int
    seat_names: tuple[str, ...]
    rules: Layer
    bundles: Mapping[str, Bundle]
    chapters: Mapping[str, str]
    """The rulebook's chapter titles, by the start of their clauses' numbers."""
    data: Path
    """The folder with `sources.csv`, `icons.svg`, `map/` and `examples/`."""
    clause_order: Callable[[str], Any] = in_order
    """A sort key for the numbers of its clauses."""
    scenarios: Mapping[str, Scenario] = {}
    """The first is the default."""
    spellings: Spellings = Spellings({})

    @property
    def amendments(self) -> dict[str, Layer]:
        groups: list[Bundle | Scenario] = [*self.bundles.values(), *self.scenarios.values()]
        return {each.id: each for group in groups for each in group.amendments}

    def scenario_of(self, amendment: str) -> str:
        """The scenario that an amendment is a rule of, or bears on, if it is only for one."""
        layer = self.amendments[amendment]
        found = (n for n, each in self.scenarios.items() if issubclass(layer, each.amendments))
        return next(found, "")

    @property
    def sources(self) -> tuple[Source, ...]:
        return read_rows(self.data / "sources.csv", Source)

    def seat(self, players: int | Sequence[str] | None) -> tuple[str, ...]:
        """The seats' names, from a number of players or from the names they gave."""
        if players is None:
            players = self.usual_players
        if isinstance(players, str):
            raise BadInput(f"Give the number of players or a list of names, not '{players}'.")
        count = players if isinstance(players, int) else len(players)
        if count not in self.players:
            span = " to ".join(map(str, sorted({self.players[0], self.players[-1]})))
            raise BadInput(f"{self.title} is for {span} players, not {count}.")
        if isinstance(players, int):
            return self.seat_names[:count]
        names = tuple(" ".join(name.split()) for name in players)
        for place, name in enumerate(names):
            kinds = set(map(category, name))
            if kinds <= _UNSEEN or len(name) > LONGEST_NAME:
                raise BadInput(f"A player's name needs 1 to {LONGEST_NAME} characters.")
            if kinds & _NOT_TEXT:
                raise BadInput(f"The name {name!r} has a character that cannot be shown.")
            if plain(name) in map(plain, names[:place]):
                raise BadInput(f"Two players are called {name}.")
        return names


class Amendment(Struct, frozen=True):
    """What a player is told of an amendment before choosing it."""

    id: str
    number: str
    title: str
    summary: str
    needs: tuple[str, ...]


def describe(amendment: Layer) -> Amendment:
    first = next((part for _, part in parts_in(amendment) if part.title), None)
    return Amendment(
        amendment.id,
        first.number if first else "",
        first.title if first else amendment.id,
        (amendment.__doc__ or "").partition("\n")[0].format_map(defaults(amendment)),
        tuple(base.id for base in amendment.__mro__[1:] if issubclass(base, Rules) and base.id),
    )


@cache
def boxes() -> dict[str, Box]:
    return {point.name: point.load() for point in entry_points(group="duralex.games")}


def box(game: str) -> Box:
    return boxes()[match(game, boxes(), "game")]


def choose_rules(
    game: str,
    amendments: Iterable[str] = (),
    without: Iterable[str] = (),
    settings: Mapping[str, Any] | None = None,
    scenario: str | None = None,
) -> Rules[Any]:
    """The rules for names as a person gives them. An amendment brings those that it needs.

    So does a scenario. If none is named, it is the one that the amendments are for, or the first.
    """
    found = box(game)
    dropped = _named(found, without)
    chosen = _named(found, amendments) - dropped
    needs = {name: describe(found.amendments[name]).needs for name in sorted(chosen)}
    scenario = _scenario(found, scenario, sorted(chosen))
    if scenario:
        own = [describe(each) for each in found.scenarios[scenario].amendments]
        needs[f"the scenario {scenario}"] = tuple(n for each in own for n in (each.id, *each.needs))
    settings = found.spellings.in_settings(settings or {})
    for name in sorted(dropped):
        if needy := [each for each in needs if name in needs[each]]:
            raise BadInput(f"{name} cannot be left out: it is needed by {listed(needy)}.")
    chosen = chosen.union(*needs.values())
    ordered = tuple(name for name in found.amendments if name in chosen)
    for path, value in settings.items():
        _refuse_if_switched_off(found, ordered, path)
        try:
            msgspec.json.encode({path: value})
        except (TypeError, UnicodeError):
            raise BadInput(f"{path} cannot be {value!r}: give a number, text or a list.") from None
    return build(RuleSet(found.id, ordered, dict(settings), scenario))


def _scenario(found: Box, wanted: str | None, amendments: Sequence[str]) -> str:
    if wanted and not found.scenarios:
        raise BadInput(f"{found.title} has no scenarios.")
    named = wanted and match(found.spellings.respelt(wanted), found.scenarios, "scenario")
    reason = f"not for {named}"
    for name in amendments:
        if (its := found.scenario_of(name)) and its != named:
            if named:
                raise Clash(f"{name} is for the scenario {its}, and {reason}.")
            named, reason = its, f"{name} for {its}"
    return named or next(iter(found.scenarios), "")


def _named(found: Box, names: Iterable[str]) -> set[str]:
    if isinstance(names, str):
        names = [names]
    meanings = {name: {each.id for each in b.amendments} for name, b in found.bundles.items()}
    for name, amendment in found.amendments.items():
        meanings[name] = meanings[describe(amendment).number or name] = {name}
    respelt = [found.spellings.among(meanings, name) for name in names]
    return {each for name in respelt for each in meanings[match(name, meanings, "amendment")]}


def _refuse_if_switched_off(found: Box, amendments: Sequence[str], path: str) -> None:
    owners: dict[str, list[str]] = {}
    for layer in found.rules, *found.amendments.values():
        for name in defaults(layer):
            owners.setdefault(name.lower(), []).append(layer.id)
    having = owners[match(path.partition(".")[0], owners, "setting")]
    if not {"", *amendments}.intersection(having):
        raise BadInput(f"{path} belongs to the amendment {having[0]}, which is off.")


def build(rule_set: RuleSet, constants: Mapping[str, Any] | None = None) -> Rules[Any]:
    """The rules of a rule set. A record's `constants` stand in for today's defaults."""
    return _build(msgspec.json.encode((rule_set, constants or {})))


@lru_cache(maxsize=32)
def _build(encoded: bytes) -> Rules[Any]:
    rule_set, stored = msgspec.json.decode(encoded, type=tuple[RuleSet, dict[str, Any]])
    found = box(rule_set.game)
    names = [match(name, found.amendments, "amendment") for name in rule_set.amendments]
    stacked = stack(found.rules, [found.amendments[name] for name in names])
    kept = {name: value for name, value in stored.items() if hasattr(stacked, name)}
    return stacked(rule_set, resolve(stacked, kept or rule_set.settings))


def check_playable(rules: Rules[Any], players: int) -> None:
    if flaws := list(rules.flaws(players)):
        raise BadInput(f"These settings cannot be played. {' '.join(flaws)}")


def opening(
    rules: Rules[Any], players: int | Sequence[str] | None, seed: object, *, real_dice: bool = False
) -> BaseState:
    """The state that a new game starts from. With no seed, nobody can foresee the dice."""
    names = box(rules.rule_set.game).seat(players)
    check_playable(rules, len(names))
    state: BaseState = rules.start(names, new_key(seed))
    state.real_dice = () if real_dice else None
    return state
