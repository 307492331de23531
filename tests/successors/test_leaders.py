"""5.3: capture, ransom and elimination, also in the middle of something else."""

from tests.successors.table import DICE, battle, event, table, units

CAPTIVE = "captor Green; Crete: L"


def test_5_3_the_ransom_is_paid_at_once_and_the_leader_goes_to_a_province_that_he_controls():
    t = battle(Red="Syria: L", Green="tp 6; Syria: *; Media: L; Aria: L")
    assert t.refused_by("Hyrcania") == "5.3"
    assert (t.say("Green", "Aria").Green.leader, t.each("tp")) == ("Aria", [5, 1, 0])


def test_5_3_with_no_province_he_returns_home():
    t = table(Red="captor Green; chits 1").play(1)
    assert (t.Red.leader, t.each("tp")) == ("Drangiana", [0, 5, 0])


def test_5_3_money_from_any_source_pays_the_ransom():
    captive = "captor Blue; tp 3; Crete: L"
    gift = table(Red="tp 2", Green=captive).say("Red", "give", "Green", 2)
    fee = table(Red="tp 2; allies Green", Green=captive).say("Red", "borrow", 2)
    windfall = event("EVEN 45", player="Green", Green=captive)
    for t in gift, fee.say("Green", "accept"), windfall:
        assert (t.Green.leader, t.each("tp")) == ("Crete", [0, 0, 5])


def test_5_3_one_ransom_can_pay_another():
    t = table(Red=f"{CAPTIVE}; chits 1", Green="captor Blue; Cyprus: L").play(1)
    assert (t.each("leader")[:2], t.each("tp")) == (["Crete", "Cyprus"], [0, 0, 5])


def test_5_3_what_whites_would_get_goes_to_the_bank():
    t = event("ODD 23", Red="tp 6; Thrace: *; Crete: L")
    assert (t.Red.leader, t.each("tp")) == ("Crete", [1, 0, 0])
    t = event("ODD 31", Green="tp 6; Macedonia: *")
    assert (t.Green.out, t.each("tp")) == (True, [0, 0, 0])


def test_5_3_what_an_eliminated_captor_would_get_goes_to_the_bank():
    t = battle(Red=f"{CAPTIVE}; Syria: L; tp 1", Green="Syria: *; tp 1", Blue="Aria: L")
    t.on_to("Red", "release").say("Red", "Crete")
    assert (t.Red.leader, t.Red.tp, t.Green.tp) == ("Crete", 1 + 1 + 1 + 3 - 5, 0)


def test_5_3_a_captive_is_not_eliminated_when_he_later_loses_his_last_province():
    t = battle(Red="Syria: I", Green="captor Red; Syria: L").roll(4, 1)
    assert (t.Green.out, t.Green.captor, t.player) == (False, "Red", "Green")


def test_5_3_an_eliminated_player_leaves_all_but_the_counters_that_he_sold():
    green = "Syria: *; Media: L mI; Aegean Sea: F; chits 5 6; allies Blue"
    t = table(phase="combat", Red="Syria: L; Media: 2L bI", Green=green).attack("Green", "Syria")
    t.say("Green", "pass")
    assert (t.Green.out, t.Green.pieces, t.Green.home, t.cup) == (True, {}, "", 20)
    assert (t.at("Media"), t.Blue.allies, t.player) == ("Red: 2L bI", [], "Blue")


def test_5_3_a_province_that_is_lost_in_the_same_battle_does_not_save_him():
    t = battle(Red="Syria: I", Green="Syria: * I; tp 4").roll(4, 1)
    assert (t.Green.out, t.Red.tp) == (True, 4)


def test_5_3_an_ally_who_wins_the_battle_is_the_captor():
    t = battle(Red="Syria: * L; tp 3", Green="Syria: L", Blue="Syria: I; allies Green")
    t.roll(5, 4, 1)
    assert (t.Red.out, t.each("tp"), t.at("Syria")) == (True, [0, 0, 3], "Blue: I")


def test_r9_a_captives_mercenaries_leave_and_his_other_units_stay_unpaid():
    t = table(phase="revenue", Red="captor Green; tp 3; Crete: 2I mI bL; Aegean Sea: F")
    assert (t.at("Crete"), t.at("Aegean Sea"), t.Red.tp) == ("Red: 2I bL", "Red: F", 4)


def test_r9_a_captive_cannot_pay_for_an_event_a_bid_a_gift_or_mercenaries():
    t = event("ODD 51", Red=f"{CAPTIVE}; tp 4")
    assert (t.at("Crete"), t.Red.tp) == ("", 4)
    t = table("bidding", phase="game turn", Red=f"{CAPTIVE}; tp 4", Green="tp 1").roll(6, 1, 1)
    assert t.asked == ("Green", "bid")
    t = table(phase="purchases", Red=f"{CAPTIVE}; tp 4; chits 2 6")
    assert {t.refused_by(each) for each in ("give", "recruit", "buy from a player")} == {"5.3"}
    assert t.say("Red", "play a chit").refused_by("chit 2") == "5.3"
    assert event("EVEN 54", Red="captor Green; Syria: L; tp 4").asked == ("Red", "movement")


def test_a_player_eliminated_by_his_own_event_has_no_more_of_his_turn():
    t = event("ODD 23", turn=2, Red="Thrace: *")
    assert (t.Red.out, t.Red.pieces, t.player, t.asked) == (True, {}, "Green", DICE)


def test_a_battle_goes_on_without_a_defender_who_is_eliminated_in_it():
    t = event("ODD 23", Green="Thrace: * L", Blue="Thrace: 2I").roll(6, 1, 1, 1)
    assert (t.Green.out, t.asked) == (True, ("Blue", "retreat"))
    assert t.say("Blue", "fight on").roll(1, 1, 4, 4).at("Thrace") == "Blue: 2I"


def test_5_3_lent_units_do_not_fight_for_a_borrower_who_is_eliminated():
    t = table(Red="Media: *; allies Green", Green="Syria: I", Blue="Syria: I; chits 8")
    t.borrow("Green", {"infantry in Syria": 1}).say("Red", "done").attack("Blue")
    t.say("Blue", "chit 8", "Media")
    assert (t.Red.out, t.at("Syria"), t.player) == (True, "Green: I; Blue: I", "Green")


def ambushed(lent, **given):
    """Red's voyage from Egypt has met Blue's fleet, and Blue raises Media before the battle."""
    t = table(Blue="Egyptian Sea: F; chits 8", **given).borrow("Green", lent)
    t.say("Red", "sail", "Egypt", "board")
    while t.asked[1].endswith("aboard"):
        t.say("Red", t.limits)
    return t.say("Red", "Egyptian Sea", "engage").say("Blue", "chit 8", "Media")


def test_5_3_a_lender_who_is_eliminated_loses_the_unit_that_is_aboard():
    t = ambushed({"infantry in Egypt": 1}, Red="Egypt: F; allies Green", Green="Media: *; Egypt: I")
    t.roll(1, 1)
    assert (t.Green.out, t.Green.upkeep, t.refused_by("land")) == (True, 0, "6.3.1")
    assert t.say("Red", "stop").at("Egyptian Sea") == "Red: F; Blue: F"


def test_5_3_a_lenders_fleet_takes_its_passenger_with_it_and_the_leader_goes_home():
    t = ambushed({"fleet in Egypt": 1}, Red="Egypt: * I; allies Green", Green="Media: *; Egypt: F")
    assert (t.Green.out, t.Red.upkeep, t.Red.leader) == (True, 0, "Drangiana")
    assert t.told("Lost by Red: 1 infantry")
    assert t.asked == ("Red", "movement")


def test_5_3_a_voyage_ends_if_its_commander_is_eliminated():
    lent = {"leader in Egypt": 1, "infantry in Egypt": 1, "fleet in Egypt": 1}
    t = ambushed(lent, Red="Media: *; allies Green", Green="Egypt: * I F")
    assert (t.Red.out, t.player, t.at("Egyptian Sea")) == (True, "Green", "Green: F; Blue: F")
    assert (t.Green.leader, t.told("Lost by Green: 1 infantry")) == ("Hyrcania", True)


def test_the_game_can_end_in_the_middle_of_a_voyage():
    t = table(seats=2, Red="Egypt: * I F; chits 8", Green="Media: *; Egyptian Sea: F")
    t.say("Red", "sail", "Egypt", "board", units("I"), units("*"), "Egyptian Sea", "engage")
    assert t.say("Red", "chit 8", "Media").winners == ["Red"]
