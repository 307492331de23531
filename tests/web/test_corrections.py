"""The host corrects a running game."""

import pytest

from .hosting import ANN, BOB, CY, GAMES, ok, played, refusal


def correct(t, *corrections, length=None):
    length = length or t.table.length
    return t.post(t.host, "/corrections", length=length, corrections=corrections)


def entry(t, kind, owner, name):
    shown = ok(t.get(t.host, "/ledger"))[kind]
    return next(each for each in shown if (each["owner"], each["name"]) == (owner, name))


@pytest.fixture
def t(server):
    return server.seat(played("conquest", "action"))


def test_pieces_are_added_moved_and_removed_for_all_to_see(t):
    piece = {"owner": "ann", "piece": "Cavalry"}
    before = entry(t, "pieces", ANN, "cavalry")["at"]
    here, there, *_ = (area for area in t.table.rules.provinces if area not in before)
    ok(correct(t, piece | {"count": 3, "to": here}))
    ok(correct(t, piece | {"count": 2, "from": here, "to": there}, piece | {"from": there}))
    assert entry(t, "pieces", ANN, "cavalry")["at"] == before | {here: 1, there: 1}
    for viewer in None, BOB:
        assert t.log(viewer)[-3:] == [
            f"Correction to the cavalry of Ann: 3 added to {here}.",
            f"Correction to the cavalry of Ann: 2 moved from {here} to {there}.",
            f"Correction to the cavalry of Ann: 1 removed from {there}.",
        ]


def test_a_secret_number_is_changed_without_being_told(t):
    assert entry(t, "numbers", BOB, "chaos")["value"] is None
    had = t.table.game.state.players[BOB].chaos
    ok(correct(t, {"owner": BOB, "number": "chaos", "by": 7}))
    assert t.table.game.state.players[BOB].chaos == had + 7
    ok(correct(t, {"owner": BOB, "number": "chaos", "by": -900}))
    ok(correct(t, {"owner": BOB, "number": "chaos", "value": 4}))
    assert t.log()[-3:] == [
        "Correction to the chaos of Bob: changed by +7.",
        "Correction to the chaos of Bob: changed by -900.",
        "Correction to the chaos of Bob: set to 4.",
    ]


def test_hidden_cards_are_neither_listed_nor_reached(t):
    sealed = next(
        each.name
        for each in t.table.rules.correctables(t.table.game.state)
        if getattr(each, "sealed", 0)
    )
    assert sealed not in t.get(t.host, "/ledger").text
    assert "There is no number" in refusal(correct(t, {"owner": CY, "number": sealed, "value": 0}))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"piece": "infantry", "count": 900, "to": "Asia"}, "422 The game could not go on"),
        ({"piece": "infantri", "to": "Asia"}, "Did you mean 'infantry'?"),
        ({"piece": "galleys", "to": "Asia"}, "no place for galleys of Ann called 'Asia'"),
        ({"piece": "infantry", "count": -1, "to": "Asia"}, "1 to 1,000 pieces"),
        ({"number": "talents", "value": -1}, "talents must be from 0 to 9,999"),
        ({"number": "talents", "value": 1, "by": 1}, "A correction has a piece"),
        ({"owner": 7, "number": "talents", "value": 1}, "no seat 7 in a game of 3"),
    ],
)
def test_one_bad_correction_refuses_them_all_with_its_reason(t, given, words):
    before, good = t.table.standing, {"owner": ANN, "number": "VP", "value": 99}
    assert words in refusal(correct(t, good, {"owner": ANN} | given))
    assert t.table.standing == before
    assert entry(t, "numbers", ANN, "VP")["value"] != 99


def test_a_second_click_and_the_old_question_are_stale(t):
    (seat,), length = t.asked, t.table.length
    question_id, gift = t.view(seat)["question_id"], {"owner": ANN, "number": "talents", "by": 5}
    ok(correct(t, gift, length=length))
    assert correct(t, gift, length=length).status_code == 409
    assert t.do(seat, "/answer", question_id=question_id, answer="levy taxes").status_code == 409
    assert t.asked == [seat]


def test_a_correction_cannot_be_undone_by_a_player_and_gives_no_other_dice(t):
    (seat,), key = t.asked, t.table.game.state.key
    t.say(seat, "levy taxes", 5)
    assert t.view(seat)["undo_seat"] == seat
    ok(correct(t, {"owner": seat, "number": "talents", "value": 0}))
    assert "nothing to undo" in refusal(t.do(seat, "/undo", length=t.table.length))
    assert t.table.game.state.key == key


def test_nothing_is_corrected_while_a_stage_is_half_done(t):
    while not (why := ok(t.get(t.host, "/ledger"))["why_not"]):
        t.play()
    assert refusal(correct(t, {"owner": ANN, "number": "VP", "by": 1})) == f"400 {why}"


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_corrected_stored_and_played_on(own_server, game):
    t = own_server.invite(game=game, players=["human"] * (2 + (game == "civilization"))).sit_down()
    t.play(12)
    while (shown := ok(t.get(t.host, "/ledger")))["why_not"]:
        t.play()
    number = next(
        n
        for n in shown["numbers"]
        if n["owner"] == ANN and not n["words"] and n["value"] is not None
    )
    ok(correct(t, {"owner": ANN, "number": number["name"], "by": 1}))
    own_server.restart()
    assert entry(t, "numbers", ANN, number["name"])["value"] == number["value"] + 1
    t.play(5)
    assert sum(line.startswith("Correction") for line in t.log()) == 1
