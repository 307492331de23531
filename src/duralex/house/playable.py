"""Finds why house rules that can be read could not be played, and points at the line to mend."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from duralex.engine.catalogue import box_of, flaws_of, opening
from duralex.engine.errors import BadInput, nearest
from duralex.engine.flaws import Flaw, Trail, misnamed, with_names
from duralex.engine.rows import layouts
from duralex.engine.rules import Rules

from .changes import Draft
from .problems import Given


def check_scenario(
    rules: Rules[Any], drafts: Sequence[Draft], place: Given, position: Given | None
) -> None:
    """`drafts` are those of the file and of the scenario, which stands at `place`."""
    tables = [table for draft in drafts for table in draft.tables.values()]
    if not all(table.readable for table in tables):
        return
    spoilt = {name for table in tables for name in table.spoilt}
    counts = box_of(rules.rule_set).players
    found = {players: _flaws(rules, players) for players in counts}
    fit = [players for players in counts if not found[players]]
    told: set[Trail] = set()
    for flaws in found.values():
        for flaw in flaws:
            if flaw.at not in told and not any(name in flaw.text for name in spoilt):
                _complain(rules, flaw, drafts, place, _narrower(fit))
        told |= {flaw.at for flaw in flaws}
    if position and fit:
        with position.blamed():
            try:
                opening(rules, fit[0], 0)
            except BadInput as problem:
                raise BadInput(str(problem).replace("[given", "[position")) from None


def _narrower(fit: Sequence[int]) -> str:
    if not fit or len(fit) != fit[-1] - fit[0] + 1:
        return ""
    return f" Or say players = [{fit[0]}, {fit[-1]}] at the top of the house-rule file."


def _flaws(rules: Rules[Any], players: int) -> list[Flaw]:
    kind, known = type(rules), rules.vocabulary()
    flaws = list(misnamed(kind, rules.constants, known))
    if not flaws:
        return list(flaws_of(rules, players))

    def guess(name: str, what: str, _: Trail) -> str:
        return name if name in known[what] else nearest(name, known[what]) or name

    # The game's own checks trust every name, so they go as far as our guesses let them.
    rows = {flaw.at[:2] for flaw in flaws}
    with suppress(Exception):
        for flaw in kind(rules.rule_set, with_names(kind, rules.constants, guess)).flaws(players):
            flaws += [flaw] * (flaw.at[:2] not in rows)
    return flaws


def _complain(
    rules: Rules[Any], flaw: Flaw, drafts: Sequence[Draft], otherwise: Given, hint: str
) -> None:
    places: dict[Trail, Given] = {}
    for draft in drafts:
        places |= draft.places()
    at = next((at for at in _ways(flaw.at) if at in places), ())
    subject = _subject(rules, flaw.at)
    if at[:2] == flaw.at[:2]:
        places[at].complain(f"{subject}: {flaw.text}{hint}")
    else:
        place = places.get(at) or _culprit(drafts, flaw, places) or otherwise
        place.complain(f"{subject}, as the game has it: {flaw.text}{hint}")


def _ways(at: Trail) -> Iterator[Trail]:
    return (at[:length] for length in range(len(at), 0, -1))


def _culprit(drafts: Sequence[Draft], flaw: Flaw, places: Mapping[Trail, Given]) -> Given | None:
    """A flaw in what was left alone is laid at the table that has lost a row, or the first change."""
    for table in (table for draft in drafts for table in draft.tables.values()):
        if table.place and any(name in flaw.text for name in table.lost):
            return table.place
    changed = (path.partition(".")[0].upper() for draft in drafts for path in draft.settings)
    return next((places[name,] for name in changed if (name,) in places), None)


def _subject(rules: Rules[Any], at: Trail) -> str:
    name, *within = at
    layout = layouts(type(rules)).get(str(name))
    if layout and within and isinstance(within[0], int):
        within[0] = layout.label(layout.rows(rules.constants[str(name)])[within[0]])
    words = [str(name).lower(), *(each for each in within if isinstance(each, str))]
    return (", " if layout else ".").join(words)
