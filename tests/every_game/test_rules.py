"""Each game's rulebook, amendments and worked examples."""

import sys
from contextlib import contextmanager
from itertools import combinations
from random import Random

from duralex import Game
from duralex.engine.box import describe
from duralex.engine.catalogue import choose_rules, opening
from duralex.engine.clauses import parts_in
from duralex.engine.errors import Clash
from duralex.engine.positions import examples
from duralex.engine.questions import UMPIRE
from duralex.engine.rulebook import rulebook
from duralex.engine.umpire import umpire

from .trials import trial

MOST_GAMES_TO_REACH_A_CLAUSE = 200


def test_the_worked_examples_pass(box):
    found = examples(box)
    assert found
    for path, position in found.items():
        verdict = umpire(position)
        assert verdict.checks, f"{path.name} expects nothing"
        assert [check for check in verdict.checks if not check.passed] == [], path.name
        assert set(position.clauses) <= set(rulebook(verdict.game.rules)), path.name


def test_every_pair_of_amendments_stacks_or_is_refused_by_name(box):
    for pair in combinations(box.amendments, 2):
        needs = [{name, *describe(box.amendments[name]).needs} for name in pair]
        try:
            rules = choose_rules(box.id, pair)
        except Clash as refusal:
            assert all(any(name in str(refusal) for name in names) for names in needs)
        else:
            assert {a.amendment for a in rulebook(rules).values() if a.active} >= set(pair)
            assert Game(rules, opening(rules, None, 0)).asked


def test_every_bundle_stacks(box):
    for name, bundle in box.bundles.items():
        rules = choose_rules(box.id, [name])
        assert all(isinstance(rules, amendment) for amendment in bundle.amendments)


def test_every_clause_has_a_title_a_text_and_real_sources(box):
    sources = {source.number for source in box.sources}
    book = rulebook(choose_rules(box.id))
    for number, article in book.items():
        assert article.title and article.text, number
        assert {*article.amends, *article.replaces} <= set(book), number
        assert {cited for each in article.all_passages for cited in each.sources} <= sources, number


def test_every_part_of_every_clause_is_reached(box):
    layers = {layer for top in (box.rules, *box.amendments.values()) for layer in top.__mro__}
    unreached = {code: part.number for layer in layers for code, part in parts_in(layer)}
    assert unreached
    with striking_off(unreached):
        for position in examples(box).values():
            umpire(position)
    for number in range(MOST_GAMES_TO_REACH_A_CLAUSE):
        if not unreached:
            break
        each = trial(box.id, number)
        built = choose_rules(box.id, each.amendments, scenario=each.scenario)
        # Rules of its own: those that are shared may have run their cached clauses already.
        rules = type(built)(built.rule_set, built.constants)
        with striking_off(unreached):
            game = Game(rules, opening(rules, each.players, number))
            for count, (seat, answer) in enumerate(each.moves(game)):
                if count % 50 == 0 and seat != UMPIRE:
                    game.redealt(seat, Random(count)).scene(seat)
                game.answer(answer, seat)
            assert game.winners
    assert [f"{number} {code.co_qualname}" for code, number in unreached.items()] == []


@contextmanager
def striking_off(unreached):
    """Remove each code object from `unreached` when it runs."""
    previous = sys.getprofile()
    names = {code.co_name for code in unreached}  # Far quicker to hash than a code object.
    sys.setprofile(lambda f, *_: f.f_code.co_name in names and unreached.pop(f.f_code, None))
    try:
        yield
    finally:
        sys.setprofile(previous)
