"""Each game's umpire, given whatever people might type."""

from random import Random

import msgspec

from duralex.engine import evening as evenings
from duralex.engine.aids import with_aids
from duralex.engine.catalogue import choose_rules
from duralex.engine.errors import BadInput
from duralex.engine.events import worded
from duralex.engine.rulebook import rulebook
from duralex.testing.trials import trial

MOST_ANSWERS = 400


def stored(evening):
    return msgspec.json.decode(msgspec.json.encode(evening), type=evenings.Evening)


def consult_at_random(evening, aid, book, rng):
    """None if the aid has refused so much that it was given up."""
    evening, refusals = evenings.consult(evening, aid.id), 0
    for _ in range(MOST_ANSWERS):
        if not evening.current:
            return evening
        asking = evenings.sitting(evening).asking
        assert worded(asking.sentence.template, asking.sentence.values, evening.names)
        assert asking.sentence.clause in book, asking.sentence
        assert len({blank.key for blank in asking.blanks}) == len(asking.blanks)
        try:
            if asking.shape == "roll":
                after = evenings.roll(evening, rng)
            else:
                after = evenings.answer(evening, evenings._Run(evening).game.question().sample(rng))
        except BadInput:
            if (refusals := refusals + 1) > 20:
                return None
            continue
        assert stored(evenings.undo(after)) == stored(evening)
        evening = stored(after)
    raise AssertionError(f"{aid.title} does not end")


def test_every_aid_comes_to_a_ruling_that_cites_its_clauses(box, request):
    for number in range(request.config.getoption("soak") or 3):
        plan, rng = trial(box.id, number), Random(number)
        rules = choose_rules(box.id, plan.amendments, scenario=plan.scenario)
        book = {number for number, article in rulebook(rules).items() if article.active}
        evening = evenings.open_evening(rules, [*box.seat_names[: plan.players]])
        aids = evenings.sitting(evening).aids
        assert len({aid.id for aid in aids}) == len(aids) > 0
        for aid in aids:
            if aid not in evenings.sitting(evening).aids:
                continue
            tries = (consult_at_random(evening, aid, book, rng) for _ in range(10))
            evening = next(filter(None, tries), None)
            assert evening, f"{aid.title} refuses everything"
            assert evening.past[-1].lines, f"{aid.title} rules nothing"
            for line in evening.past[-1].lines:
                assert worded(line.template, line.values, evening.names)
                assert line.clause in book, line


def test_handouts_cite_clauses_that_are_in_force(box):
    usual = [name for name, bundle in box.bundles.items() if bundle.usual]
    for scenario in box.scenarios or [None]:
        rules = choose_rules(box.id, usual, scenario=scenario)
        handouts = with_aids(rules).handouts()
        assert len({handout.id for handout in handouts}) == len(handouts)
        for section in (section for handout in handouts for section in handout.sections):
            assert rulebook(rules)[section.clause].active
            assert section.text or len({len(row) for row in section.rows}) == 1
