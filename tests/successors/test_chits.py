"""4.0.9 and 4.0.11 to 4.0.14: what each of the 20 chits does."""

import pytest

from tests.successors.table import DICE, battle, event, fresh_table, table, units
from tests.table import log_of

MOVING = "Red", "movement"


def test_4_0_9_an_empty_cup_gives_nothing():
    t = event("EVEN 11", Green="chits " + " ".join(map(str, range(1, 21))))
    assert (t.Red.chits, t.asked) == ([], MOVING)


def test_4_0_9_a_chit_that_is_not_held_cannot_be_played():
    t = table(Red="chits 1", Green="chits 5").say("Red", "play a chit")
    assert t.refusal("chit 5") == t.refusal("chit 6") == "4.0.9 You hold no such chit."


def test_4_0_9_only_the_player_who_draws_a_chit_is_told_which():
    t = fresh_table(["Red", "Green"]).roll(1, 6).say("Green", "Egypt", "done")
    t.say("Red", "Lydia", "done").roll_event("EVEN 11").draw("chit 18")
    told = [any("chit 18" in line for line in log_of(t.game, seat)) for seat in (0, 1, None)]
    assert told == [True, False, False]


@pytest.mark.parametrize(("chit", "tp"), [(1, 5), (5, 3)])
def test_chits_1_and_5_bring_money_and_go_back_to_the_cup(chit, tp):
    t = table(Red=f"chits {chit}").play(chit)
    assert (t.each("tp"), t.Red.chits, t.cup) == ([tp, 0, 0], [], 20)


@pytest.mark.parametrize(("chit", "offer"), [(2, "3I"), (3, "2C"), (4, "C 2I")])
def test_chits_2_to_4_offer_mercenaries(chit, offer):
    t = table(Red=f"tp 20; chits {chit}").play(chit)
    assert t.limits == units(offer)
    assert t.say("Red", t.limits).Red.tp == 20 - 2 * sum(units(offer).values())


@pytest.mark.parametrize(("chit", "tp"), [(6, 13), (7, 1)])
def test_chits_6_and_7_give_or_cost_a_provinces_value(chit, tp):
    t = table(Red=f"chits {chit}; Syria: L", Green="tp 7; Egypt: L").play(chit)
    assert t.refused_by("Media") == "4.0.9"
    assert t.say("Red", "Egypt").each("tp") == [0, tp, 0]


def test_chit_6_is_shared_in_a_tie_with_the_remainder_to_its_player():
    t = table(Red="chits 6", Green="Babylonia: L", Blue="Babylonia: L").play(6)
    assert t.each("tp") == [1, 2, 2]


def test_chit_7_costs_a_unit_if_it_cannot_be_paid():
    t = table(Red="chits 7", Green="tp 5; Egypt: 2L").play(7)
    assert (t.Green.tp, t.at("Egypt")) == (5, "Green: L")


@pytest.mark.parametrize("chit", [8, 9])
def test_chits_8_and_9_raise_a_province_that_is_nobodys_home(chit):
    t = table(Red=f"chits {chit}", Green="Syria: I").play(chit)
    assert t.refused_by("Hyrcania") == t.refused_by("Drangiana") == "4.0.9"
    assert (t.say("Red", "Syria").roll(1, 1, 1, 6).at("Syria"), t.asked) == ("rebels: 2L", MOVING)


def test_chit_10_gives_the_leader_and_those_with_him_6_mp_for_one_turn():
    t = table(Red="chits 10; tp 9; Syria: * I; Palestine: I").play(10)
    t.say("Red", "march", "Palestine")
    assert t.refused_by("Thebaid") == "6.1"
    t.say("Red", "Phoenicia").march("Syria", "Thebaid")
    assert t.at("Thebaid") == "Red: * I"
    t.on_to("Green").on_to("Red").say("Red", "march", "Thebaid")
    assert "you have 4" in t.refusal("Phoenicia")


def test_chit_10_is_played_only_in_ones_own_turn_before_moving():
    t = table(Red="chits 1 10; Syria: *").march("Syria", "Phoenicia").say("Red", "play a chit")
    assert t.refused_by("chit 10") == "4.0.9"
    t = table(phase="player turn", orders={"Green": "every chance"}, Green="chits 10")
    assert (t.asked, t.refused_by("chit 10")) == (("Green", "chit"), "4.0.9")


def test_chit_11_removes_the_rebels_from_a_province_where_he_has_a_piece():
    whites = {"rebels": "Syria: I L; Media: L; Aria: L", "invaders": "Syria: C"}
    t = table(Red="chits 11; Syria: *; Media: L", **whites).play(11)
    assert t.refused_by("Aria") == "4.0.9"
    assert t.say("Red", "Syria").at("Syria") == "Red: *; invaders: C"


def test_chit_11_can_end_a_revolt_before_its_battle():
    t = event("ODD 23", Red="chits 11; Thrace: I").say("Red", "pass", "chit 11")
    assert (t.at("Thrace"), t.asked) == ("Red: I", MOVING)


def new_turn(**given):
    return table(phase="game turn", **{"Yellow": ""} | given)


@pytest.mark.parametrize(
    ("answers", "first"), [([12], "Blue"), ([13], "Red"), ([14, "Yellow"], "Yellow")]
)
def test_4_0_11_chits_12_to_14_shift_the_initial_player(answers, first):
    chit, *named = answers
    t = new_turn(initial="Green", Red=f"chits {chit}").say("Red", f"chit {chit}", *named)
    assert (t.order[0], t.player, t.asked, t.cup) == (first, first, DICE, 20)


def test_4_0_11_nothing_else_is_played_before_the_shift():
    t = new_turn(Red="chits 1 2 12; tp 5")
    assert t.options == {"pass", "chit 12"}
    assert t.refusal("chit 1") == t.refusal("chit 2")
    assert t.refusal("chit 2").startswith("4.0.10 Only a chit that shifts the order")


def test_r17_each_plays_one_in_a_round_from_the_initial_player_and_ties_are_rolled_again():
    t = new_turn(initial="Blue", Red="chits 12 14", Yellow="chits 13")
    t.say("Yellow", "chit 13").say("Red", "chit 12").roll(4, 4).roll(6, 2)
    assert (t.player, t.Red.chits, t.cup, t.asked) == ("Green", ["14"], 19, DICE)


def test_r17_a_shift_lasts_until_the_next():
    t = new_turn(Red="chits 12").say("Red", "chit 12").on_to("Red").on_to("Green")
    assert (t.turn, t.order[0]) == (3, "Green")


def test_r17_an_eliminated_seat_is_skipped():
    t = battle(Red="Syria: L; chits 12", Green="Syria: *").say("Red", "pass").on_to("Blue")
    assert t.on_to("Red", "chit").say("Red", "chit 12").order == ("Blue", "Red")


@pytest.mark.parametrize("chit", [15, 16, 17])
def test_4_0_12_chits_15_to_17_cancel_a_revolt_and_only_then(chit):
    t = event("ODD 14", Red=f"chits {chit}").say("Red", f"chit {chit}")
    assert (t.revolts, t.cup, t.asked) == ([], 20, MOVING)
    t = table(Red=f"chits 1 {chit}; Egypt: I", rebels="Egypt: L").say("Red", "play a chit")
    assert t.refused_by(f"chit {chit}") == "4.0.12"


def test_4_0_12_nothing_else_is_played_while_a_revolt_may_be_cancelled():
    t = event("ODD 11", Red="chits 2 15; tp 5")
    assert t.refusal("chit 2").startswith("4.0.10 Only a chit that cancels a revolt")


def test_r15_any_holder_may_cancel_and_later_holders_are_not_asked():
    t = event("ODD 14", Red="chits 15", Green="chits 16", Blue="chits 17")
    assert t.say("Red", "pass").rebels == {}
    assert (t.say("Green", "chit 16").revolts, t.asked) == ([], MOVING)


def test_r15_the_revolts_of_agitators_and_of_persia_can_be_cancelled():
    t = table(Red="chits 8", Green="chits 15").play(8, "Syria").say("Green", "chit 15")
    assert (t.revolts, t.cup) == ([], 20)
    assert event("ODD 45", Green="chits 15").say("Green", "chit 15").revolts == []


def test_4_0_13_chit_18_helps_its_own_side_in_every_round_of_one_battle():
    t = battle(Red="Syria: I; chits 18", Green="Syria: 2I").say("Red", "chit 18").roll(3, 3, 3)
    assert t.at("Syria") == "Red: I; Green: I"
    assert t.say("Green", "fight on").say("Red", "fight on").roll(3, 3).at("Syria") == "Red: I"


def test_4_0_13_is_not_for_a_bystander_or_a_quiet_moment():
    every = {"Blue": "every chance"}
    t = battle(Red="Syria: I", Green="Syria: I", Blue="Syria: I; chits 18", orders=every)
    assert t.refused_by("chit 18") == "4.0.13"
    assert table(Red="chits 1 18").say("Red", "play a chit").refused_by("chit 18") == "4.0.13"


def test_r14_chit_18_helps_in_pre_combat():
    t = battle(Red="Syria: C; chits 18", Green="Syria: I").say("Red", "chit 18")
    assert t.roll(4).at("Syria") == "Red: C"


def test_r14_chit_18_helps_at_sea():
    t = table(Red="Aegean Sea: F", Green="Aegean Sea: F; chits 18")
    t.say("Red", "sail", "Aegean Sea", "engage").say("Green", "chit 18").roll(4, 4)
    assert t.at("Aegean Sea") == "Green: F"


def test_r14_chit_18_helps_an_ally_who_defends_beside_him():
    t = battle(Red="Syria: I", Green="Syria: I", Blue="Syria: L; chits 18; allies Green")
    assert t.say("Blue", "chit 18").roll(1, 3, 1).at("Syria") == "Green: I; Blue: L"


@pytest.mark.parametrize("chit", [19, 20])
@pytest.mark.parametrize(("die", "booty"), [(1, 1), (3, 3), (5, 4), (6, 0)])
def test_4_0_14_a_raid_takes_the_roll_in_tp_or_loses_the_cavalry(chit, die, booty):
    t = table(Red=f"chits {chit}; Syria: C", Green="tp 9", Blue="tp 4").play(chit, "Blue")
    assert t.roll(die).each("tp") == [booty, 9, 4 - booty]
    assert t.at("Syria") == ("" if die == 6 else "Red: C")


def test_4_0_14_the_raider_and_an_enemy_are_named_before_the_roll():
    t = table(Red="chits 19; Syria: C mC; Media: C; allies Green", Blue="Aria: C", Yellow="")
    assert t.play(19).refused_by("Aria") == "4.0.14"
    assert t.say("Red", "Syria", units("mC")).refused_by("Green") == "4.0.14"
    assert t.say("Red", "Blue").roll(6).at("Syria") == "Red: C"


def test_r16_with_no_enemy_or_only_an_enemys_cavalry_the_chit_is_spent_for_nothing():
    for given in {"Red": "chits 19; Syria: C; allies Green Blue"}, {"Green": "Syria: C"}:
        t = table(**{"Red": "chits 19"} | given).play(19)
        assert (t.cup, t.asked) == (20, MOVING)


def test_r16_cavalry_aboard_ship_cannot_raid_and_the_chit_is_kept():
    t = table(Red="chits 19; Egypt: C F", Green="Egyptian Sea: F")
    t.say("Red", "sail", "Egypt", "board", "Egyptian Sea", "engage")
    assert t.refused_by("chit 19") == "4.0.14"


def test_r16_the_fee_is_paid_on_consent_and_a_refusal_keeps_the_chit():
    given = {"Red": "chits 19; tp 3; allies Green", "Green": "Syria: C"}
    t = table(**given).play(19, 2).say("Green", "accept").roll(6)
    assert (t.each("tp"), t.cup) == ([1, 2, 0], 20)
    t = table(**given).play(19, 2).say("Green", "decline")
    assert (t.each("tp"), t.Red.chits, t.cup) == ([3, 0, 0], ["19"], 19)
    assert t.refused_by("play a chit") == "4.0.10"
