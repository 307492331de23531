"""21 and 22: ships and movement."""

import pytest

from tests.civilization.table import A, S, recorded, table


def moving(holdings, **others):
    """The Spartans' move, with their ships paid for. Everybody before them has stood still."""
    t = table("movement", Spartans=f"{holdings}; treasury 8", **others)
    while t.asked != (S, "move"):
        name, topic = t.asked
        t.say(name, "done" if topic == "move" else "pay from treasury")
    return t


def test_21_1_a_ship_is_kept_from_the_treasury_or_from_its_area_or_is_lost():
    t = table("movement", Spartans="Helos 2, Elis 1; ships Argos, Helos, Elis; treasury 1")
    assert t.refused_by("pay from its area") == "21.1"
    t.say(S, "pay from treasury")
    assert t.refused_by("pay from treasury") == "21.1"
    t.say(S, "pay from its area", "scrap")
    assert sorted(t.Spartans.ships) == ["Argos", "Helos"]
    assert (t.Spartans.tokens, t.Spartans.treasury) == ({"Helos": 1, "Elis": 1}, 0)


def test_21_1_a_ship_that_cannot_be_paid_for_goes_unasked():
    t = table("movement", Spartans="Tegea 1; ships Argos")
    assert (t.asked, t.Spartans.ships) == ((S, "move"), [])


def test_21_1_a_scrapped_ship_can_be_built_again_at_once():
    t = table("movement", Spartans="cities Pylos; ships Argos, Argos, Argos, Argos; treasury 5")
    t.say(S, "scrap", *["pay from treasury"] * 3, "build a ship")
    assert (sorted(t.Spartans.ships), t.Spartans.treasury) == (["Argos"] * 3 + ["Pylos"], 0)


def test_21_1_a_kept_ship_sails_afresh_in_the_next_turn():
    homes = {"Athenians": "Athens 1", "Minoans": "Knossos 1"}
    t = table("movement", None, Spartans="Helos 4; ships Helos; treasury 4", **homes)
    t.say(S, "pay from treasury").go(S, "Helos", "Olympia", 2).finish("keep ship")
    assert t.say(S, "pay from treasury").go(S, "Olympia", "Helos", 1).Spartans.ships == ["Helos"]


@pytest.mark.parametrize("levy", [0, 1, 2])
def test_21_2_a_ship_costs_two_from_the_treasury_the_area_or_both(levy):
    t = table("movement", Spartans="Helos 3; treasury 2").say(S, "build a ship")
    assert t.refused_by(3) == "21.2"
    t.say(S, levy)
    assert (t.Spartans.ships, t.Spartans.population, t.Spartans.treasury) == (
        ["Helos"],
        3 - levy,
        levy,
    )


@pytest.mark.parametrize(
    ("treasury", "yards"),
    [(0, "Helos Elis"), (1, "Helos Elis Pylos"), (2, "Helos Elis Pylos Argos")],
)
def test_21_2_a_ship_is_built_on_a_coast_that_can_pay_its_share(treasury, yards):
    t = table(
        "movement", Spartans=f"Helos 2, Elis 2, Pylos 1, Tegea 2; cities Argos; treasury {treasury}"
    )
    assert t.say(S, "build a ship").options == set(yards.split())
    assert t.refused_by("Tegea") == "21.2"


def test_21_2_tokens_that_have_moved_build_no_ship():
    t = table("movement", Spartans="Tegea 2").go(S, "Tegea", "Argos", 2)
    assert t.refused_by("build a ship") == "21.2"


def test_22_1_a_token_crosses_one_land_border_and_may_exceed_the_limit():
    t = moving("Messenia 5, Pylos 2; cities Sparta").say(S, "Messenia")
    assert t.refused_by("Helos") == "22.1"
    t.say(S, "Pylos")
    assert t.refusal(6) == "22.1 Only 5 of your tokens there can still go that way."
    t.say(S, 5)
    assert (t.at("Pylos"), t.refused_by("Sparta")) == ("Spartans 7", "22.1")
    assert t.say(S, "Pylos").options == {1, 2}


def test_22_1_a_token_does_not_both_march_and_sail():
    t = moving("Tegea 2, Argos 1; ships Argos").go(S, "Tegea", "Argos", 2).say(S, "Argos", "Megara")
    assert t.options == {0, 1}
    assert "Athens" in t.say(S, 1, "Megara").options
    assert t.refused_by("Corinth") == "22.3"


def test_22_1_each_makes_all_his_moves_in_turn():
    t = table("movement", Spartans="Tegea 2", Athenians="Athens 1")
    assert t.go(S, "Tegea", "Argos", 2).all_asked == {S}
    assert t.say(S, "done").all_asked == {A}


def test_22_1_the_whole_move_can_be_undone_until_it_is_confirmed():
    t = recorded(
        "movement", Spartans="Helos 4, Tegea 1; ships Elis; treasury 3", Athenians="Athens 1"
    )
    before = t.Spartans
    t.say(S, "pay from treasury", "build a ship", 1).go(S, "Helos", "Kydonia", 3)
    t.go(S, "Tegea", "Argos", 1)
    assert (t.at("Kydonia"), t.at("Argos"), t.asked) == ("Spartans 3", "Spartans 1", (S, "move"))
    while t.game.can_undo(0):
        t.game.undo(0)
    assert (t.Spartans, t.asked) == (before, (S, "keep ship"))
    t.say(S, "scrap").go(S, "Tegea", "Argos", 1).say(S, "done").say(A, "Athens")
    assert not t.game.can_undo(0)


def test_22_1_the_last_token_to_move_does_not_confirm_the_move():
    t = moving("Tegea 1").go(S, "Tegea", "Argos")
    assert (t.asked, t.options) == ((S, "move"), {"done"})


@pytest.mark.parametrize(
    ("blocker", "passes"),
    [
        ({}, True),
        ({"Athenians": "ships Messenia; treasury 1"}, True),
        ({"Athenians": "Messenia 1"}, False),
        ({"Athenians": "cities Messenia"}, False),
        ({"barbarians": "Messenia 1"}, False),
        ({"pirates": "Messenia"}, False),
    ],
)
def test_22_2_a_road_leads_through_an_area_with_no_foreign_unit(blocker, passes):
    t = moving("Pylos 2; has Roadbuilding", **blocker).go(S, "Pylos", "Tegea", 1)
    assert t.at("Tegea" if passes else "Messenia").startswith("Spartans 1")
    assert "Argos" not in t.options


@pytest.mark.parametrize(
    ("advance", "last", "beyond"), [("", "Olympia", "Elis"), ("Cloth Making", "Elis", "Achaea")]
)
def test_22_3_a_ship_crosses_four_borders_or_five(advance, last, beyond):
    t = moving(f"Helos 1; ships Helos; has {advance}").say(S, "Helos")
    assert t.refused_by(beyond) == "22.3"
    assert t.say(S, last, 1).Spartans.ships == [last]
    assert t.refused_by(last) == "22.1"


@pytest.mark.parametrize(("advance", "hold"), [("", 5), ("Naval Warfare", 6)])
def test_22_3_a_ship_holds_five_or_six(advance, hold):
    t = moving(f"Helos 9; ships Helos; has {advance}").say(S, "Helos", "Kythera")
    assert t.refusal(hold + 1) == f"22.3 A ship of yours holds {hold} tokens."
    assert t.say(S, hold).at("Kythera") == f"Spartans {hold}"


def test_22_3_a_ship_loads_and_unloads_on_its_way_and_turns_back():
    t = moving("Helos 7, Kythera 2; ships Helos").go(S, "Helos", "Kythera", 3)
    t.go(S, "Kythera", "Helos", 0).go(S, "Helos", "Kythera", 4).go(S, "Kythera", "Kydonia", 5)
    assert t.Spartans.tokens == {"Kythera": 4, "Kydonia": 5}
    assert t.told("sails an empty ship from Kythera to Helos")
    assert t.refused_by("Kydonia") == "22.1"


def test_22_3_a_token_does_not_change_ships():
    t = moving("Helos 3; ships Helos, Kythera").go(S, "Helos", "Kythera", 3)
    t.say(S, "Kythera", "Kydonia", "by ship")
    assert (t.at("Kythera"), t.at("Kydonia")) == ("Spartans 3", "")


def test_22_3_only_astronavigation_crosses_an_open_sea_and_nothing_ends_there():
    assert moving("Pylos 1; ships Pylos").say(S, "Pylos").refused_by("Mesara") == "22.3"
    t = moving("Pylos 1; ships Pylos; has Astronavigation").say(S, "Pylos")
    assert t.refusal("Libyan Sea") == "22.3 Nothing can stop in an open sea."
    assert t.say(S, "Mesara", 1).at("Mesara") == "Spartans 1"


def test_22_3_nothing_blocks_a_ship():
    wall = "Kythera 5; ships Kythera; cities Kydonia; has Diplomacy; treasury 1"
    t = moving("Helos 2; ships Helos", Athenians=wall).go(S, "Helos", "Leuka", 2)
    assert t.at("Leuka") == "Spartans 2"


@pytest.mark.parametrize(
    ("advance", "enters"),
    [("", False), ("Advanced Military", False), ("Diplomacy", True), ("Military", True)],
)
def test_22_4_diplomacy_protects_cities_but_not_tokens(advance, enters):
    t = moving(f"Sparta 7; has {advance}", Athenians="Helos 4; cities Argos; has Diplomacy")
    assert ("Argos" in t.say(S, "Sparta").options, "Helos" in t.options) == (enters, True)
    if not enters:
        assert t.refused_by("Argos") == "22.4"


@pytest.mark.parametrize(
    ("advance", "most"),
    [("", 2), ("Military", 2), ("Cultural Ascendancy", 7), ("Advanced Military", 7)],
)
def test_22_4_cultural_ascendancy_allows_only_what_starts_no_conflict(advance, most):
    t = moving(
        f"Sparta 7; has {advance}", Athenians="Helos 2; cities Argos; has Cultural Ascendancy"
    )
    assert ("Argos" in t.say(S, "Sparta").options) == (most == 7)
    assert max(t.say(S, "Helos").options) == most


def test_22_4_the_bans_bind_ships_passengers_and_a_second_move():
    t = moving("Sparta 7; ships Sparta", Athenians="Helos 2; has Cultural Ascendancy")
    t.say(S, "Sparta", "Helos", "by ship")
    assert t.refused_by(3) == "22.4"
    assert t.say(S, 2, "Sparta").refused_by("Helos") == "22.4"


@pytest.mark.parametrize("ban", ["Diplomacy", "Cultural Ascendancy"])
def test_22_4_no_ban_covers_an_area_that_is_already_in_conflict(ban):
    t = moving("Sparta 7", Athenians=f"cities Argos; has {ban}", Minoans="Argos 1")
    assert t.go(S, "Sparta", "Argos", 7).Spartans.tokens == {"Argos": 7}
