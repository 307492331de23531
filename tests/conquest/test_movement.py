"""Chapter 7: armies and fleets on the move."""

import pytest

from tests.conquest.table import table

GENERAL = "pieces.Achaia.general = 1"


def galleys(*seas):
    return ";".join(f"pieces.'Mare {sea}'.galley = 1" for sea in seas)


def test_c7_1_a_group_goes_any_distance():
    t = table(Antonius=GENERAL).say("Antonius", "move", "Achaia", "Lusitania")
    assert (t.Antonius.pieces, t.actions) == ({"Lusitania": {"general": 1}}, 1)


def test_c7_1_one_enemy_unit_halts_the_group():
    t = table(Antonius=GENERAL, Marcus="pieces.Macedonia.infantry = 1")
    assert t.say("Antonius", "move", "Achaia").options == {"Macedonia"}
    assert t.refusal("Moesia") == "C7.1 Enemy units in Macedonia would halt the group first."


def test_c7_2_a_group_is_any_pieces_with_an_officer():
    t = table(Antonius="pieces.Asia = { Caesar = 1, infantry = 3 }; pieces.Italia.infantry = 1")
    t.say("Antonius", "move")
    assert t.refusal("Italia") == "C7.2 You have no officer in Italia to lead a group."
    t.say("Antonius", "Asia")
    assert t.refusal("Asia") == "C7.2 The group must go to another province."
    t.say("Antonius", "Syria")
    assert t.refused_by({"infantry": 3}) == t.refused_by({"Caesar": 1, "infantry": 4}) == "C7.2"
    t.say("Antonius", {"Caesar": 1, "infantry": 2})
    assert t.Antonius.pieces == {
        "Asia": {"infantry": 1},
        "Italia": {"infantry": 1},
        "Syria": {"Caesar": 1, "infantry": 2},
    }


def test_c7_2_enemies_where_the_group_starts_do_not_hold_it():
    t = table(Antonius=GENERAL, Marcus="pieces.Achaia.infantry = 9")
    assert "Italia" in t.say("Antonius", "move", "Achaia").options


def test_c7_2_officers_markers_cities_and_barbarians_do_not_block():
    t = table(
        Antonius="pieces.Sicilia.general = 1",
        Marcus="pieces.Neapolis = { Caesar = 1, general = 1 };"
        "markers.Neapolis = 3; cities = ['Neapolis']",
    )
    assert "Italia" in t.say("Antonius", "move", "Sicilia").options
    t = table(
        Antonius="pieces.Baetica.general = 1",
        Marcus=galleys("Pontus Euxinus"),
        menaces=["Tingitana"],
    )
    assert "Caesariensis" in t.say("Antonius", "move", "Baetica").options


def test_c7_3_own_and_allied_galleys_carry_any_group_and_stay_put():
    army = {"general": 1, "infantry": 20}
    t = table(
        Antonius=f"pieces.Italia = {{ general = 1, infantry = 20 }}; {galleys('Aegaeum')}",
        Caius=galleys("Alexandria"),
        Marcus="pieces.Asia.infantry = 1; pieces.Cyrenaica.infantry = 1",
    )
    t.say("Antonius", "move", "Italia", "Cyprus", army)
    assert t.Antonius.pieces == {"Cyprus": army, "Mare Aegaeum": {"galley": 1}}


def test_c7_3_every_zone_needs_a_friendly_galley_and_the_move_ends_on_land():
    t = table(Antonius=f"{GENERAL}; {galleys('Aegaeum')}").say("Antonius", "move", "Achaia")
    assert "Creta" in t.options
    assert t.refusal("Cyprus") == "C7.3 No chain of your own or allied galleys leads to Cyprus."
    assert t.refusal("Mare Aegaeum") == "C7.3 A move ends in a province."


def test_c7_3_an_enemy_galley_cuts_the_route():
    t = table(Antonius=f"{GENERAL}; {galleys('Aegaeum')}", Marcus=galleys("Aegaeum"))
    refusal = t.say("Antonius", "move", "Achaia").refusal("Creta")
    assert refusal == "C7.3 An enemy galley in Mare Aegaeum cuts the sea route."


def test_c7_3_an_island_is_left_only_by_galley():
    generals = f"{GENERAL}; pieces.Creta.general = 1"
    refusal = table(Antonius=generals).say("Antonius", "move").refusal("Creta")
    assert refusal == "C7.3 No open strait or sea route leads out of Creta."
    t = table(Antonius=f"{generals}; {galleys('Rhodus')}")
    assert t.say("Antonius", "move").options == {"Achaia", "Creta"}


def test_c7_4_any_galleys_of_one_zone_sail_any_distance():
    t = table(Antonius="pieces.'Mare Amisus'.galley = 3").say("Antonius", "naval action")
    assert t.refusal("Mare Narbo") == "C7.4 You have no galley in Mare Narbo."
    t.say("Antonius", "Mare Amisus")
    assert t.refusal("Mare Amisus") == "C7.4 There is no enemy here to attack."
    t.say("Antonius", "Mare Hispalis", {"galley": 2})
    assert t.Antonius.pieces == {"Mare Amisus": {"galley": 1}, "Mare Hispalis": {"galley": 2}}


@pytest.mark.parametrize(("target", "dice"), [("Marcus", [3, 3]), ("no attack", [])])
def test_c7_4_a_fleet_halts_at_an_enemy_and_may_attack_in_the_same_action(target, dice):
    t = table(Antonius=galleys("Adriatico"), Marcus=galleys("Aegaeum"))
    t.say("Antonius", "naval action", "Mare Adriatico")
    assert t.refused_by("Mare Pontus Euxinus") == "C7.4"
    t.say("Antonius", "Mare Aegaeum", target)
    assert (t.dice, t.actions) == (dice, 1)


def test_c7_4_a_fleet_attacks_without_moving():
    t = table(Antonius=galleys("Narbo"), Marcus=galleys("Narbo"))
    t.say("Antonius", "naval action", "Mare Narbo", "Mare Narbo")
    assert t.refusal("no attack") == "C7.4 Choose an enemy who has a galley in Mare Narbo."
    assert t.say("Antonius", "Marcus").dice == [3, 3]


def test_c7_4_a_naval_action_needs_a_galley():
    assert table(Antonius=GENERAL).refusal("naval action") == "C7.4 You have no galley."


def test_c7_3_a_refusal_names_the_obstacle_and_not_the_crossing_before_it():
    t = table(
        Antonius="pieces.Britannia.general = 1; pieces.'Oceanus Britannicus'.galley = 1",
        Marcus="pieces.Neapolis.infantry = 1",
    )
    refusal = t.say("Antonius", "move", "Britannia").refusal("Sicilia")
    assert refusal == "C7.1 Enemy units in Neapolis would halt the group first."
