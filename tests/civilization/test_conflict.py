"""23: conflicts, sieges and standing policies."""

import pytest

from tests.civilization.table import DICE, A, S, table


def fight(spartans, athenians="", minoans="", policy="", **given):
    orders = {S: policy} if policy else {}
    return table(
        "conflict", Spartans=spartans, Athenians=athenians, Minoans=minoans, orders=orders, **given
    )


def test_23_1_sides_within_the_limit_live_together():
    t = fight("Elis 2", "Elis 1", "Elis 1")
    assert (t.at("Elis"), t.log) == ("Spartans 2, Athenians 1, Minoans 1", [])


def test_23_1_agriculture_does_not_count():
    t = fight("Elis 3; has Agriculture", "Elis 2; has Agriculture")
    assert t.at("Elis") == "Spartans 3, Athenians 1"


def test_23_1_tokens_fight_each_other_before_a_city_is_attacked():
    # Eight would have stormed it, but the Minoans take two with them.
    t = fight("Argos 8", "cities Argos", "Argos 3")
    assert t.at("Argos") == "Athenians city"
    assert t.told("loses 6 tokens at the walls of Argos, where 7 were needed")


@pytest.mark.parametrize(
    ("spartans", "athenians", "minoans", "left"),
    [
        (4, 3, 0, "Spartans 3, Athenians 1"),
        (5, 2, 0, "Spartans 4"),
        (3, 3, 0, "Spartans 2, Athenians 2"),
        (4, 3, 2, "Spartans 3, Athenians 1"),
        (2, 2, 3, "Spartans 1, Athenians 1, Minoans 2"),
    ],
)
def test_23_21_the_fewest_remove_first_and_equals_together(spartans, athenians, minoans, left):
    assert fight(f"Elis {spartans}", f"Elis {athenians}", f"Elis {minoans}").at("Elis") == left


def test_23_21_equals_can_wipe_each_other_out():
    assert fight("Thera 2", "Thera 2").at("Thera") == ""


@pytest.mark.parametrize(
    ("theirs", "left"),
    [("", "Spartans 2, Athenians 2"), ("Metalworking", "Spartans 1, Athenians 3")],
)
def test_23_22_metalworking_removes_after_those_who_lack_it(theirs, left):
    assert fight("Elis 2; has Metalworking", f"Elis 3; has {theirs}").at("Elis") == left


def test_23_23_a_conflict_stops_at_the_limit_or_with_one_side_left():
    assert fight("Messenia 4", "Messenia 2").at("Messenia") == "Spartans 4, Athenians 1"
    assert fight("Pylos 9", "Pylos 1").at("Pylos") == "Spartans 9"


def test_23_23_beside_a_city_it_goes_on_until_one_side_is_left():
    t = fight("Sparta 1; cities Sparta; has Public Works", "Sparta 1")
    assert t.at("Sparta") == "Spartans city"


def test_23_24_the_order_is_fixed_at_the_start():
    # The first Spartan loss falls next door, which leaves the sides equal. They still take turns.
    t = fight("Elis 4, Olympia 2; has Advanced Military", "Elis 5", policy="always")
    assert t.at("Elis") == "Spartans 2, Athenians 2"


def test_23_24_ships_and_neighbours_add_nothing_to_an_attack():
    t = fight("Argos 6, Helos 4; ships Argos; has Naval Warfare, Advanced Military", "cities Argos")
    assert (t.at("Argos"), t.at("Helos"), t.Spartans.ships) == (
        "Athenians city",
        "Spartans 4",
        ["Argos"],
    )


def test_23_25_losses_may_fall_next_door_by_land_leaving_one():
    t = fight(
        "Elis 2, Olympia 2, Achaea 1, Calydon 2; has Advanced Military", "Elis 5", policy="ask me"
    )
    assert t.options == {"Elis", "Olympia"}
    assert [t.refused_by(wrong) for wrong in ("Achaea", "Calydon", "a ship")] == [
        "23.25",
        "23.25",
        "23.26",
    ]
    t.say(S, "Olympia")
    assert (t.over, t.at("Elis"), t.at("Olympia")) == (
        True,
        "Spartans 1, Athenians 3",
        "Spartans 1",
    )


def test_23_26_a_ship_in_the_area_may_be_lost_for_a_token():
    t = fight("Elis 2; ships Elis, Olympia; has Naval Warfare", "Elis 3", policy="ask me")
    t.say(S, "a ship")
    assert (t.at("Elis"), t.Spartans.ships) == ("Spartans 2, Athenians 2", ["Olympia"])


@pytest.mark.parametrize(
    ("policy", "foes", "ships", "next_door"),
    [
        ("", 3, 1, 4),
        ("", 5, 0, 3),
        ("", 8, 1, 4),
        ("always", 3, 0, 3),
        ("always", 8, 0, 1),
        ("never", 5, 1, 4),
    ],
)
def test_23_27_casualties_follow_a_standing_policy_and_nobody_waits(policy, foes, ships, next_door):
    spartans = "Elis 4, Achaea 4; ships Elis; has Naval Warfare, Advanced Military"
    t = fight(spartans, f"Elis {foes}", policy=policy)
    assert (t.over, len(t.Spartans.ships), t.Spartans.tokens["Achaea"]) == (True, ships, next_door)


@pytest.mark.parametrize("sailor", [S, A])
def test_23_27_a_policy_works_alike_from_any_seat(sailor):
    sides = {S: "Elis 3", A: "Elis 3"} | {sailor: "Elis 3; ships Elis; has Naval Warfare"}
    t = table("conflict", **sides)
    assert (getattr(t, sailor).ships, getattr(t, sailor).tokens) == ([], {"Elis": 2})
    assert sorted(t.each("population")) == [0, 1, 2]


def test_23_27_a_policy_that_is_left_while_he_is_asked_answers_for_him():
    t = fight("Elis 2; ships Elis, Elis; has Naval Warfare", "Elis 3", policy="ask me")
    t.game.leave_order(0, "never")
    assert (t.over, t.at("Elis"), len(t.Spartans.ships)) == (True, "Spartans 1, Athenians 3", 2)


def test_23_27_pillage_leaves_enough_for_the_tax():
    t = fight("Argos 7; cities Sparta, Pylos; stock 0", "cities Argos")
    assert (t.Spartans.stock, t.Spartans.treasury) == (4, 48 + 1)


def test_23_31_pirate_cities_are_attacked_first_and_then_by_ast_order():
    t = fight(
        "Athens 1, Knossos 1, Pylos 1, Elis 3, Ida 4",
        "cities Athens; Elis 2",
        "cities Knossos; Ida 1",
        pirates="Pylos",
    )
    places = ["Ida", "Elis", "Pylos", "Knossos", "Athens"]
    assert [place for line in t.log for place in places if place in line] == places


def test_23_31_a_defender_may_order_the_attacks_on_his_cities():
    t = fight("cities Sparta, Argos; stock 3", "Sparta 7", "Argos 7", policy="ask me")
    assert t.options == {"Sparta", "Argos"}
    t.say(S, "Argos")
    assert next(line for line in t.log if "storms" in line).startswith("Minoans")


def test_23_32_six_tokens_die_at_the_walls_and_seven_take_the_city():
    assert fight("Argos 6", "cities Argos").at("Argos") == "Athenians city"
    assert fight("Argos 7", "cities Argos").at("Argos") == "Spartans 2, Athenians 1"


@pytest.mark.parametrize(("stock", "left"), [(2, 6), (0, 7)])
def test_23_32_a_short_stock_is_all_the_defence(stock, left):
    assert fight("Argos 7", f"cities Argos; stock {stock}").at("Argos") == f"Spartans {left}"


@pytest.mark.parametrize(
    ("attacker", "defender", "needed", "defence"),
    [("Engineering", "", 6, 5), ("", "Engineering", 8, 7), ("Engineering", "Engineering", 7, 6)],
)
def test_23_33_engineering_shifts_both_numbers(attacker, defender, needed, defence):
    city = f"cities Thera; has {defender}"
    assert fight(f"Thera {needed - 1}; has {attacker}", city).at("Thera") == "Athenians city"
    assert fight(f"Thera 12; has {attacker}", city).at("Thera") == f"Spartans {13 - defence}"
    assert fight(f"Thera {needed}; has {attacker}", city).Athenians.cities == []


def test_23_34_the_attacker_draws_a_card_and_pillages_up_to_three():
    t = fight("Argos 7", "cities Argos; hand Oil 1, Gold 1", policy="ask me")
    assert (t.asked, t.options) == (DICE, {"Oil", "Gold"})
    assert t.draw("Gold").options == {0, 1, 2, 3}
    t.say(S, 2)
    assert (t.Spartans.hand, t.Athenians.hand, t.Spartans.treasury) == ({"Gold": 1}, {"Oil": 1}, 2)


def test_23_34_a_failed_attack_takes_nothing():
    t = fight("Argos 6", "cities Argos; hand Oil 1")
    assert (t.over, t.Spartans.hand, t.Spartans.treasury) == (True, {}, 0)


def test_23_34_a_pirate_citys_defenders_leave_after_the_fight():
    t = fight("Argos 7", pirates="Argos")
    assert (t.at("Argos"), t.Spartans.treasury) == ("Spartans 2", 3)


def test_23_34_barbarians_take_no_card():
    t = fight("", minoans="cities Argos; hand Oil 1", barbarians="Argos 7")
    assert (t.over, t.at("Argos"), t.Minoans.hand) == (True, "Minoans 1, barbarians 2", {"Oil": 1})
