"""4.0.1 to 4.0.3: rebels, invaders and mercenaries."""

from tests.successors.table import DICE, battle, event, table, units

MOVING = "Red", "movement"


def test_4_0_1_rebels_roll_twice_unanswered_in_the_first_round_only():
    t = event("ODD 23", Red="Thrace: * 3I").roll(6, 1, 1, 6)
    assert (t.at("Thrace"), t.asked) == ("Red: * I; rebels: 2L", ("Red", "retreat"))
    t.say("Red", "fight on").roll(1, 1, 3)
    assert (t.at("Thrace"), t.asked) == ("Red: * I; rebels: L", ("Red", "retreat"))


def test_4_0_1_rebel_cavalry_has_one_pre_combat_roll_and_then_two_dice():
    t = event("ODD 13", Red="Cappadocia: 4I").roll(5).roll(4, 4, 1, 1)
    assert (t.at("Cappadocia"), t.asked) == ("Red: I; rebels: C L", ("Red", "retreat"))


def test_4_0_1_the_attack_ends_when_the_defenders_have_gone():
    t = event("ODD 23", Green="Thrace: I").roll(1, 1, 1, 1).say("Green", "Mysia")
    assert (t.at("Thrace"), t.at("Mysia"), t.asked) == ("rebels: 2L", "Green: I", MOVING)


def test_4_0_1_rebels_leave_fleets_alone_and_capture_a_lone_leader():
    assert event("ODD 23", Red="Thrace: F").at("Thrace") == "Red: F; rebels: 2L"
    assert event("ODD 23", Red="Thrace: *; Syria: L").Red.captor == "the rebels"


def test_4_0_1_enemies_make_one_side_against_rebels_and_each_retreats_for_himself():
    t = event("ODD 23", Green="Thrace: I", Blue="Thrace: 2I").roll(6, 1, 1, 1)
    t.say("Blue", {"Green's infantry": 0, "infantry": 1})
    t.say("Green", "fight on").say("Blue", "fight on").roll(1, 1, 4, 4)
    assert (t.at("Thrace"), t.revolts) == ("Green: I; Blue: I", [])


def test_r21_rebels_attack_invaders_and_mercenaries():
    t = event("ODD 23", invaders="Thrace: I").roll(6, 1, 1, 1)
    assert (t.at("Thrace"), t.asked) == ("rebels: 2L", MOVING)
    t = event("ODD 23", Red="Thrace: C mI").roll(1).roll(6, 1, 1, 1)
    assert t.at("Thrace") == "Red: C; rebels: 2L"


def test_4_0_2_invaders_attack_at_once_with_no_advantage():
    t = event("ODD 31", Red="Macedonia: 2I").roll(4, 1, 1, 4, 1)
    assert (t.at("Macedonia"), t.asked) == ("Red: I; invaders: 2I", ("Red", "retreat"))


def test_4_0_2_only_the_new_whites_fight_and_the_survivors_join_the_old():
    t = event("ODD 23", Red="Thrace: 2I", rebels="Thrace: 3L").roll(1, 1, 1, 1)
    t.say("Red", "fight on").roll(1, 1, 4, 4)
    assert (t.at("Thrace"), t.asked) == ("Red: 2I; rebels: 3L", MOVING)
    t = battle(target="the rebels", Red="Thrace: I", rebels="Thrace: 3L").roll(1, 1, 1, 1)
    assert t.asked == ("Red", "retreat")


def test_4_0_2_white_forces_fight_each_other_to_the_end():
    t = event("ODD 31", rebels="Macedonia: 2L").roll(1, 1, 1, 6, 1).roll(4, 1, 1, 1).roll(4, 1, 1)
    assert (t.at("Macedonia"), t.asked) == ("invaders: 2I", MOVING)


def test_4_0_2_with_no_white_unit_left_there_is_no_invasion():
    t = event("ODD 31", Red="Macedonia: *", rebels="Syria: 10I")
    assert (t.at("Macedonia"), t.asked) == ("Red: *", MOVING)


def test_r7_the_secondary_target_is_final():
    t = event("ODD 31", invaders="Macedonia: L; Thrace: L").roll(1)
    assert (t.at("Thrace"), t.asked) == ("invaders: 3I L", MOVING)


def test_r7_rebels_and_mercenaries_do_not_turn_an_invasion():
    assert "invaders: 3I" in event("ODD 31", rebels="Macedonia: L").at("Macedonia")
    assert "invaders: 3I" in event("ODD 31", Green="Macedonia: L mI").at("Macedonia")


def test_r3_whites_never_attack_a_player_who_comes_among_them_and_declines():
    t = event("ODD 53", rebels="Syria: 2L", invaders="Syria: C").say("Red", "Syria")
    t.on_to("Green").on_to("Red", "upkeep")
    assert t.at("Syria") == "Red: I L; rebels: 2L; invaders: C"


def test_4_0_3_mercenaries_cost_2_tp_each_and_are_placed_together_with_an_escort():
    t = table(Red="tp 5; chits 4; Syria: L; Aegean Sea: F; Egypt: F").play(4)
    assert t.options == {"Syria", "Drangiana"}
    assert t.refused_by("Egypt") == "4.0.3"
    assert "That costs 6" in t.say("Red", "Syria").refusal(units("C 2I"))
    assert (t.say("Red", units("C I")).at("Syria"), t.Red.tp) == ("Red: L mC mI", 1)


def test_4_0_3_a_chit_that_could_hire_nobody_is_kept():
    for given in {"Red": "tp 1; chits 1 2"}, {"Red": "tp 9; chits 1 2", "rebels": "Syria: 10I"}:
        assert table(**given).say("Red", "play a chit").refused_by("chit 2") == "4.0.3"


def test_4_0_3_mercenaries_count_for_control_and_stay_while_they_are_paid():
    t = table(Red="tp 9; Syria: * 2mI", Green="Syria: L; tp 1").on_to("Green").on_to("Red")
    assert (t.at("Syria"), t.Red.tp) == ("Red: * 2mI; Green: L", 9 + 3 - 4)


def test_4_0_3_an_allys_unit_is_no_escort():
    t = table(Red="allies Green; Syria: L mI", Green="Syria: I").march("Syria", "Phoenicia", "L")
    assert t.at("Syria") == "Green: I"


def test_4_0_3_mercenaries_may_pass_from_one_escort_to_the_next_but_not_across_a_gap():
    red = "Syria: L mI; Phoenicia: L; Palestine: L"
    assert table(Red=red).march("Syria", "Palestine", "mI").at("Palestine") == "Red: L mI"
    t = table(Red="Syria: L mI; Palestine: L").march("Syria", "Palestine", "mI")
    assert (t.at("Syria"), t.at("Palestine")) == ("Red: L", "Red: L")


def test_4_0_3_mercenaries_hired_between_rounds_fight_from_the_next():
    t = battle(Red="Syria: I", Green="Syria: L; tp 4; chits 2").say("Green", "pass").roll(1, 1)
    t.say("Green", "chit 2", "Syria", units("2I"), "fight on").say("Red", "fight on")
    assert t.roll(1, 1, 4).asked == DICE
    assert t.roll(1).at("Syria") == "Green: L 2mI"
