"""2.2: alliances, loans and gifts."""

import pytest

from tests.successors.table import DICE, battle, table


def test_2_2_an_alliance_stands_once_it_is_accepted():
    t = table().say("Red", "propose alliance", "Green")
    assert t.Red.allies == []
    assert t.say("Green", "accept").each("allies") == [["Green"], ["Red"], []]
    t.say("Red", "propose alliance").say("Blue", "decline")
    assert t.each("allies") == [["Green"], ["Red"], []]


def test_2_2_a_partner_may_end_it_only_as_his_own_turn_begins():
    t = table(Red="allies Green").say("Red", "done")
    assert t.asked == ("Green", "break")
    assert t.refused_by("Blue") == "2.2"
    assert t.say("Green", "Red").each("allies") == [[], [], []]
    assert t.asked == DICE


def test_2_2_allies_neither_block_nor_fight_but_an_allys_ally_does():
    t = table(Red="Palestine: I; allies Green", Green="Phoenicia: I; allies Blue", Blue="Syria: L")
    t.march("Palestine", "Phoenicia").march("Phoenicia", "Syria").say("Red", "march")
    assert "Syria" not in t.options
    t = table(phase="combat", Red="Syria: I; allies Green", Green="Syria: I")
    assert t.player == "Green"


def test_2_2_allies_do_not_pool_control():
    t = table(Red="Syria: 2I; allies Green", Green="Syria: 2I", Blue="Syria: 3L")
    assert t.control["Syria"] == "Blue"


def test_2_2_only_the_pieces_that_are_lent_obey_and_only_for_that_turn():
    t = table(turn=1, Red="allies Green", Green="Syria: 2I")
    t.borrow("Green", {"infantry in Syria": 1}).march("Syria", "Phoenicia")
    assert (t.at("Syria"), t.at("Phoenicia")) == ("Green: I", "Green: I")
    assert t.on_to("Green").on_to("Red").say("Red", "march").options == {"Drangiana"}


def test_2_2_a_loan_needs_an_ally_and_comes_before_any_move():
    assert table().refused_by("borrow") == "2.2"
    t = table(Red="allies Green; Syria: I").march("Syria", "Phoenicia")
    assert t.refusal("borrow") == "2.2 Units are lent before anything moves."


def test_2_2_a_lent_leader_leads():
    t = table(Red="allies Green; Syria: I", Green="Syria: *")
    assert t.borrow("Green", {}).march("Syria", "Sinai").at("Sinai") == "Red: I; Green: *"


def test_2_2_lent_units_stand_aside_against_their_owners_ally():
    t = table(Red="allies Green; Syria: L", Green="allies Blue; Syria: 3I", Blue="Syria: L")
    t.borrow("Green", {"infantry in Syria": 3}).say("Red", "done").attack("Blue")
    assert t.roll(6, 1).at("Syria") == "Red: L; Green: 3I"
    assert t.asked == ("Green", "break")


def test_2_2_an_ally_of_the_attacker_does_not_join_in_unless_lent():
    t = battle(target="Blue", Red="allies Green; Syria: L", Green="Syria: 3I", Blue="Syria: L")
    assert t.roll(1, 1).asked == ("Blue", "retreat")


@pytest.mark.parametrize(("answer", "tp"), [("accept", [3, 2, 0]), ("decline", [5, 0, 0])])
def test_2_2_1_a_fee_is_paid_only_on_acceptance(answer, tp):
    t = table(Red="allies Green; tp 5").say("Red", "borrow")
    assert t.refused_by(6) == "2.2.1"
    assert t.say("Red", 2).say("Green", answer).each("tp") == tp


def test_2_2_1_there_are_no_fees_after_turn_8():
    assert table(turn=8, Red="allies Green; tp 5").say("Red", "borrow").asked == ("Red", "fee")
    assert table(turn=9, Red="allies Green; tp 5").say("Red", "borrow").asked == ("Green", "loan")


def test_2_2_2_gifts_end_with_turn_8():
    t = table(turn=8, Red="tp 5").say("Red", "give", "Blue")
    assert t.refused_by(6) == "2.2.1"
    assert t.say("Red", 5).each("tp") == [0, 0, 5]
    assert t.refused_by("give") == table(turn=9, Red="tp 5").refused_by("give") == "2.2.2"


def test_r22_each_deal_is_put_to_each_player_once_in_a_player_turn():
    t = table(phase="purchases", Red="tp 5; Drangiana: L").say("Red", "give", "Green")
    assert t.refused_by(0) == "2.2.1"
    t.say("Red", 1, "give", 1, "propose alliance", "Green").say("Green", "decline")
    t.say("Red", "propose alliance").say("Blue", "decline").say("Red", "done")
    assert t.each("tp") == [3, 1, 1]
    assert t.refused_by("give") == t.refused_by("propose alliance") == "2.2.1"
    assert {"give", "propose alliance"} <= t.on_to("Green").on_to("Red").options


def test_r22_a_loan_or_a_sale_that_is_declined_cannot_be_asked_again():
    t = table(Red="allies Green").say("Red", "borrow").say("Green", "decline")
    assert t.refused_by("borrow") == "2.2.1"
    t = table(seats=2, phase="purchases", Red="tp 1; Drangiana: L").say("Red", "buy from a player")
    assert t.say("Green", "decline").refused_by("buy from a player") == "5.2"
