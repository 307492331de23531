"""A journal that is read in parts says the same as one that is read through."""

from random import Random

import duralex
from duralex.engine.events import Event
from duralex.engine.records import Entry, scene_after, story
from duralex.engine.scene import Status
from duralex.tables.chronicle import Chronicle


def test_any_moment_of_a_growing_journal_with_undos_is_read_right():
    game, rng, chronicle = duralex.new_game("conquest", 4, seed=1), Random(1), Chronicle()
    while len(game.journal) < 450:
        seat = game.asked[0]
        game.answer(game.question().sample(rng))
        if game.can_undo(seat) and rng.random() < 0.4:
            game.undo(seat)
        chronicle.follow(game.journal.copy())
    journal = game.journal
    assert any(entry.undoes and journal[entry.undoes].events for entry in journal)
    for at in 450, 1, 199, 200, 201, 400:
        assert list(chronicle.scene(at).items()) == list(scene_after(journal[:at]).items())
        told = [(n + 1, event) for n, event in story(journal) if event.seen_by(2)]
        assert list(chronicle.backwards(at, 2))[::-1] == [line for line in told if line[0] <= at]
        assert chronicle.next_logged(at, 2) == next((n for n, _ in told if n > at), None)


def test_a_run_ends_before_a_heading_or_a_new_status_and_is_not_endless():
    line, heading = Entry(events=(Event("", "a"),)), Entry(events=(Event("", "b", heading=True),))
    status = Entry(events=line.events, changed=(Status("status", "Later"),))
    chronicle = Chronicle()
    chronicle.follow([heading, line, Entry(), line, Entry(), heading, line, status, *[line] * 50])
    assert [chronicle.end_of_run(first, None) for first in (1, 6, 8, 9)] == [4, 7, 8, 39]
