"""Commands that play position files."""

from pathlib import Path
from typing import Annotated

from msgspec import structs
from typer import Argument, Exit

from duralex.engine import positions
from duralex.engine.catalogue import box_for
from duralex.engine.errors import BadInput
from duralex.engine.house_rules import HouseRules
from duralex.engine.shelf import boxes
from duralex.engine.umpire import Verdict
from duralex.engine.umpire import umpire as judge
from duralex.house import game_of

from .options import (
    AnyGame,
    InScenario,
    Plugin,
    Set,
    With,
    Without,
    parse_settings,
    print_table,
    print_wrapped,
    split,
)


def umpire(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Position files (TOML).")],
    with_: With = None,
    without: Without = None,
    set_: Set = None,
    scenario: InScenario = None,
    plugin: Plugin = None,
) -> None:
    """Play position files step by step. Exits 1 if something expected does not happen."""
    found = {path: positions.read_position(path) for path in files}
    _report(found, with_, without, set_, scenario, steps=True)


def examples(
    game: AnyGame = None,
    with_: With = None,
    without: Without = None,
    set_: Set = None,
    scenario: InScenario = None,
    plugin: Plugin = None,
) -> None:
    """Run the worked examples, and show what is expected beside what happens."""
    meant = game_of(game) if game else ""
    shelf = [box_for(meant)] if meant else boxes().values()
    found = {path: each for b in shelf for path, each in positions.examples(b).items()}
    _report(found, with_, without, set_, scenario, steps=False, game=meant)


def _report(
    found: dict[Path, positions.Position],
    with_: With,
    without: Without,
    set_: Set,
    scenario: InScenario,
    *,
    steps: bool,
    game: str | HouseRules = "",
) -> None:
    failed = 0
    for path, position in found.items():
        amended = structs.replace(
            position,
            amendments=(*position.amendments, *split(with_)),
            without=(*position.without, *split(without)),
            scenario=scenario or position.scenario,
            settings=position.settings | parse_settings(set_),
        )
        try:
            verdict = judge(amended, game or game_of(position.game, path.parent))
        except BadInput as problem:
            raise BadInput(f"{path}: {problem}") from None
        print(position.title or path)
        if position.story:
            print_wrapped(position.story, "  ")
        _print_verdict(verdict, steps)
        failed += not verdict.passed
    print(f"{len(found) - failed} of {len(found)} as expected.")
    if failed:
        raise Exit(1)


def _print_verdict(verdict: Verdict, steps: bool) -> None:
    if steps:
        for line in verdict.lines:
            print_wrapped(line.text, f"  {line.clause:<6} {'?' if line.answer else ' '} ")
        print_wrapped(verdict.ending, "  Then: ")
    rows = [["ok" if c.passed else "FAIL", c.subject, c.expected, c.actual] for c in verdict.checks]
    if rows:
        print_table([["", "", "Expected", "Actual"], *rows])
    print()
