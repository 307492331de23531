"""4.0.10: when chits are played, who is asked, and what each standing order lets pass."""

import pytest

from tests.successors.table import DICE, battle, event, table, units

EVERY = dict.fromkeys(["Red", "Green", "Blue"], "every chance")
PHASES = "Event", "Revenue", "Movement", "Combat"


def chances_for_blue(chits, order=None):
    """Red's turn: a revolt, a march, and two rounds each against Green and against Blue."""
    t = table(
        phase="game turn",
        orders={"Blue": order} if order else {},
        Red="tp 9; Syria: I; Susiana: I",
        Green="Syria: I",
        Blue=f"tp 9; Media: I; {chits and 'chits'} {chits}",
    )
    chances = t.idle(DICE)
    chances += t.roll_event("ODD 11").idle(("Red", "movement"))
    chances += t.march("Susiana", "Media").idle(("Red", "combat"))
    for target, province in ("Green", "Syria"), ("Blue", None):
        chances += t.attack(target, province).idle(DICE)
        chances += t.roll(1, 1).idle(DICE)
        t.roll(4, 1)
    assert t.player == "Green"
    return [moment for _, _, moment in chances]


ASKED_ABOUT = {
    "revolts, battles and shifts": ["shift", "revolt", "battle"],
    "revolts and battles": ["revolt", "battle"],
    "every chance": [
        *["shift", "Event", "revolt", "Revenue", "Movement", "move", "Combat"],
        *["battle", "round", "battle"],
    ],
    "until my turn": [],
}


@pytest.mark.parametrize("order", ASKED_ABOUT)
@pytest.mark.parametrize("chits", ["1", "2", "10", "12", "15", "18", "2 12 15 18"])
def test_4_0_10_a_holder_is_asked_by_his_standing_order_whatever_he_holds(order, chits):
    assert chances_for_blue(chits, order) == ASKED_ABOUT[order]


def test_4_0_10_the_usual_order_asks_about_revolts_battles_and_shifts():
    assert chances_for_blue("1") == ["shift", "revolt", "battle"]


def test_4_0_10_nobody_is_asked_who_holds_no_chit():
    assert chances_for_blue("", "every chance") == []


def test_4_0_10_until_my_turn_gives_way_to_the_order_before_it():
    t = table(orders={"Green": "every chance"}, Green="chits 1")
    t.game.leave_order(1, "until my turn")
    assert t.idle(("Green", "movement")) == [("Green", "Green", phase) for phase in PHASES[:3]]


def test_4_0_10_until_my_turn_declines_to_force_a_battle_but_not_to_retreat():
    given = {"Red": "Syria: I", "Green": "Syria: I", "orders": {"Green": "until my turn"}}
    assert table(phase="combat", **given).say("Red", "done").player == "Green"
    assert battle(**given).roll(1, 1).asked == ("Green", "retreat")


@pytest.mark.parametrize("left", ["", "5", "15"])
def test_4_0_10_after_playing_a_chit_he_is_asked_again_if_he_holds_any(left):
    t = table(phase="player turn", orders=EVERY, Green=f"chits 1 {left}").say("Green", "chit 1")
    assert t.asked == (("Green", "chit") if left else DICE)


@pytest.mark.parametrize("chits", ["", "chits 1", "chits 2"])
def test_4_0_10_a_side_that_cannot_retreat_is_asked_only_if_it_holds_a_chit(chits):
    t = battle(Red="Crete: I", Green=f"Crete: I; tp 9; {chits}")
    t.idle(DICE)
    assert t.roll(1, 1).asked == (("Green", "retreat") if chits else DICE)


def test_r2_holders_are_asked_before_each_phase_clockwise_from_the_phasing_player():
    hands = {"Red": "chits 1", "Green": "chits 5", "Blue": "chits 6"}
    t = table(phase="player turn", player="Green", orders=EVERY, **hands)
    expected = [(who, "Green", phase) for phase in PHASES for who in ("Green", "Blue", "Red")]
    assert t.idle(("Blue", "movement"))[:12] == expected


def test_r2_the_attacker_decides_on_chit_18_first():
    t = battle(player="Blue", Red="Syria: I; chits 18", Blue="Syria: I; chits 1", target="Red")
    assert t.idle(DICE) == [("Blue", "Blue", "battle"), ("Red", "Blue", "battle")]


def test_r2_only_mercenaries_are_played_after_anothers_move():
    t = table(orders=EVERY, Red="Syria: I; chits 5", Green="tp 2; chits 1 2; Phoenicia: *")
    assert t.march("Syria", "Phoenicia").options == {"pass", "chit 2"}
    assert t.refused_by("chit 1") == "4.0.10"
    assert t.say("Green", "chit 2").at("Phoenicia") == "Red: I; Green: * mI"


def test_r2_only_mercenaries_are_played_within_a_battle():
    t = battle(Red="Syria: I", Green="Syria: I; tp 2; chits 1 2 18").say("Green", "pass").roll(1, 1)
    assert {option for option in t.options if option.startswith("chit")} == {"chit 2"}
    assert (t.refused_by("chit 1"), t.refused_by("chit 18")) == ("4.0.10", "4.0.13")


def test_r2_an_attacker_with_only_lent_units_is_also_asked_between_rounds():
    t = table(Red="allies Green; chits 2", Green="Syria: I", Blue="Syria: I")
    t.borrow("Green", {"infantry in Syria": 1}).say("Red", "done").attack("Blue").say("Red", "pass")
    t.roll(1, 1).say("Blue", "fight on").say("Green", "fight on")
    assert t.asked == ("Red", "chit")


def test_r2_the_phasing_player_plays_from_each_of_his_menus():
    t = table(phase="revenue", Red="chits 1; Syria: I", rebels="Syria: L")
    assert t.refused_by("pay") == "5.4"
    assert t.play(1).say("Red", "pay").Red.tp == 4
    for phase in "purchases", "movement", "combat":
        assert table(phase=phase, Red="chits 1; Syria: I", rebels="Syria: L").play(1).Red.tp == 5


def test_a_revolt_raised_before_a_battle_is_fought_first_and_keeps_no_surprise():
    t = battle(Red="Syria: 2I; chits 18", Green="Syria: I; chits 8")
    t.say("Red", "chit 18").say("Green", "chit 8", "Syria").roll(1, 1, 1, 1)
    t.say("Red", "fight on").say("Green", "fight on").roll(1, 1, 3, 3, 3)
    assert t.at("Syria") == "Red: 2I; Green: I; rebels: 2L"
    t.say("Red", "fight on").say("Green", "fight on").roll(1, 1, 4, 4, 1)
    assert t.at("Syria") == "Red: 2I; Green: I"
    assert t.roll(3, 1, 1).at("Syria") == "Red: 2I"


def test_a_battle_falls_through_if_a_revolt_drives_the_defender_off():
    t = battle(Red="Syria: I", Green="Syria: I; chits 8").say("Green", "chit 8", "Syria")
    t.roll(1, 1, 1, 1).say("Red", "fight on").say("Green", "Phoenicia").roll(1, 1, 4)
    t.say("Red", "fight on").roll(1, 4)
    assert (t.at("Syria"), t.at("Phoenicia"), t.player) == ("Red: I", "Green: I", "Green")


def test_a_revolt_raised_before_a_revolts_battle_is_fought_first():
    t = event("ODD 23", Red="Thrace: 3I; chits 8").say("Red", "pass", "chit 8", "Thrace")
    t.roll(6, 1, 1, 1).say("Red", "fight on").roll(1, 1, 4, 4)
    assert t.at("Thrace") == "Red: 2I; rebels: 2L"
    assert t.roll(6, 1, 1, 6).at("Thrace") == "rebels: 2L"


def test_mercenaries_hired_before_a_battle_save_a_lone_leader():
    t = battle(Red="Syria: L", Green="Syria: *; tp 4; chits 3").say("Green", "chit 3", units("2C"))
    assert (t.roll(5, 1).at("Syria"), t.Green.captor) == ("Green: * 2mC", "")
