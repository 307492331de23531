"""Each game's rulebook, amendments and worked examples."""

from itertools import combinations

from duralex.engine.catalogue import choose_rules
from duralex.engine.positions import examples
from duralex.engine.rulebook import clause_numbers, rulebook
from duralex.engine.umpire import umpire
from duralex.testing import books
from duralex.testing.trials import trial

MOST_GAMES_TO_REACH_A_CLAUSE = 200


def test_the_worked_examples_pass(box):
    found = examples(box)
    assert found
    for path, position in found.items():
        print(path.name)
        books.comes_out_as_expected(position)


def test_every_pair_of_amendments_stacks_or_is_refused_by_name(box):
    for pair in combinations(box.amendments, 2):
        books.stacks_or_is_refused_by_name(box, pair)


def test_every_bundle_stacks(box):
    for name, bundle in box.bundles.items():
        rules = choose_rules(box.id, [name])
        assert all(isinstance(rules, amendment) for amendment in bundle.amendments)


def test_every_clause_has_a_title_a_text_and_real_sources(box):
    book = rulebook(choose_rules(box.id))
    for number in book:
        books.article_is_sound(box, book, number)


def test_every_part_of_every_clause_is_reached(box):
    tops = box.rules, *box.amendments.values()
    reach = books.Reach(dict.fromkeys(layer for top in tops for layer in top.__mro__))
    with reach.watching():
        for position in examples(box).values():
            umpire(position)
    reach.play(trial(box.id, number) for number in range(MOST_GAMES_TO_REACH_A_CLAUSE))


def test_how_to_play_cites_clauses_and_has_its_icons(box):
    icons = (box.data / "icons.svg").read_text(encoding="utf-8")
    assert box.tips
    assert {tip.clause for tip in box.tips} <= clause_numbers(box.id)
    assert [tip.icon for tip in box.tips if f'id="icon-{tip.icon}"' not in icons] == []
