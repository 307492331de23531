"""No number that a house rule can set may crash a game, or keep it from ending."""

from itertools import count, islice
from random import Random

from msgspec import structs

from duralex import BadInput, RecordedGame
from duralex.engine.catalogue import choose_rules, opening
from duralex.engine.rulebook import rulebook
from duralex.engine.settings import cells
from duralex.engine.shelf import boxes

from .checks import all_is_conserved, log_is_sound
from .trials import kept_if_it_fails, trial

EXTREMES = 0, 1, 1000
SAMPLE = 30
WATCHED_ANSWERS = 1500
MOST_STAGES = 3_000_000
"""Enough for a game that a setting has made some hundreds of times as long."""


def extremes(game):
    """Each setting that takes numbers, at each extreme, with amendments that have it."""
    found = {}
    for amendments in trial(game, 1).amendments, *[(name,) for name in boxes()[game].amendments]:
        for path, value in cells(choose_rules(game, amendments).constants):
            values = value if isinstance(value, list | tuple) and value else [value]
            if all(each is None or type(each) in (int, float) for each in values):
                found.setdefault(path, amendments)
    return [(game, on, path, extreme) for path, on in found.items() for extreme in EXTREMES]


def pytest_generate_tests(metafunc):
    cases = []
    for game in boxes():
        every = extremes(game)
        soak = metafunc.config.getoption("soak")
        cases += every if soak else Random(0).sample(every, min(SAMPLE, len(every)))
    ids = [f"{game}-{path}={extreme}" for game, _, path, extreme in cases]
    metafunc.parametrize(("game", "amendments", "path", "extreme"), cases, ids=ids)


def test_an_extreme_setting_is_refused_or_plays(game, amendments, path, extreme):
    name = f"{game}-{path}={extreme}"
    each = structs.replace(trial(game, Random(name).randrange(1000)), bots=("random", "steady"))
    try:
        rules = choose_rules(game, amendments, settings={path: str(extreme)})
        state = opening(rules, each.players, each.number)
    except BadInput as refusal:
        assert str(refusal).startswith((f"{path} cannot be", "These settings cannot be played."))
        return
    watched = RecordedGame(with_a_limit(rules), state)
    with kept_if_it_fails(watched, name):
        for seat, answer in islice(each.moves(watched), WATCHED_ANSWERS):
            watched.answer(answer, seat)
        log_is_sound(watched, rulebook(rules))
        rest = watched.clone()
        for seat, answer in structs.replace(each, bots=("random",)).moves(rest, MOST_STAGES):
            rest.answer(answer, seat)
        all_is_conserved(rest)
        assert rest.winners


def with_a_limit(rules):
    """The same rules, which fail where stages would run for ever and ask nobody."""
    stages = count()

    class Limited(type(rules)):
        def stage(self, name):
            assert next(stages) < MOST_STAGES, f"the game hangs at the stage {name}"
            return super().stage(name)

    return Limited(rules.rule_set, rules.constants)
