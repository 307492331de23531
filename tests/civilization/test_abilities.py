"""29.1: special abilities, Colonization's among them."""

import pytest

from tests.civilization.table import A, E, M, S, table

NINE = "cities Chios, Samos, Miletus, Ephesus, Smyrna, Sardis, Troy, Assos, Lesbos"


def using(ability, spartans="", **given):
    t = abilities(f"{spartans}; has {ability}", **given)
    return t.say(S, ability)


def abilities(spartans, **given):
    return table("special abilities", also="colonization", Spartans=spartans, **given)


def test_29_1_the_furthest_on_the_ast_goes_first():
    t = abilities(
        "has Politics; space 3", Athenians="has Politics; space 2", Minoans="has Politics; space 2"
    )
    t.say(S, "done").say(M, "done")
    assert t.say(A, "done").over


def test_29_1_each_is_used_once_in_any_order_and_again_by_the_next_player():
    t = abilities("Sparta 1; has Politics, Diaspora; space 1", Minoans="has Politics")
    t.say(S, "Politics", "fill the treasury", 5)
    assert (t.options, t.refused_by("Politics")) == ({"done", "Diaspora"}, "29.1")
    assert t.say(S, "Diaspora", "Elis", "tokens").options == {"done", "Politics"}


def test_29_1_an_ability_is_no_attack_and_needs_a_land_border():
    others = "Kythera 1, Tegea 2; cities Argos; has Diplomacy, Cultural Ascendancy; hand Oil 1"
    t = using("Monotheism", "Helos 1", Athenians=others)
    assert (t.options, t.refused_by("Kythera")) == ({"Argos"}, "29.13")
    assert (t.say(S, "Argos").Spartans.cities, t.Spartans.hand, t.Spartans.treasury) == (
        ["Argos"],
        {},
        0,
    )


@pytest.mark.parametrize(
    ("ability", "shield"),
    [
        ("Fundamentalism", "Fundamentalism"),
        ("Fundamentalism", "Philosophy"),
        ("Monotheism", "Monotheism"),
        ("Monotheism", "Theology"),
        ("Politics", "Politics"),
        ("Politics", "Cultural Ascendancy"),
        ("Provincial Empire", "Provincial Empire"),
        ("Provincial Empire", "Public Works"),
        ("Trade Empire", "Trade Empire"),
        ("Trade Empire", "Wonder of the World"),
    ],
)
def test_29_1_some_advances_make_their_holder_immune(ability, shield):
    user, prey = f"Sparta 1; has {ability}; space 1; stock 0", "Helos 1; hand Oil 1; stock 0"
    user += "; stock 1" * (ability == "Monotheism")
    assert abilities(user, Athenians=prey).all_asked == {S}
    assert S not in abilities(user, Athenians=f"{prey}; has {shield}").all_asked


@pytest.mark.parametrize("ability", ["Fundamentalism", "Monotheism", "Politics"])
def test_29_1_neutrals_are_immune(ability):
    user = f"Sparta 1; has {ability}; stock {int(ability == 'Monotheism')}"
    assert abilities(user, barbarians="Helos 1", pirates="Argos").over


@pytest.mark.parametrize(("what", "found"), [("a city", "Spartans city"), ("tokens", "Spartans 5")])
def test_29_11_diaspora_settles_any_empty_area_that_it_can_reach(what, found):
    assert using("Diaspora", "Sparta 1").say(S, "Mysia", what).at("Mysia") == found


def test_29_11_the_path_crosses_no_foreign_land_and_an_open_sea_only_with_astronavigation():
    walls = {A: "Knossos 1, Melos 1", "barbarians": "Kos 1, Delos 1"}
    t = using("Diaspora", "Thera 1", **walls)
    assert (t.options, t.refused_by("Ida")) == ({"Naxos"}, "29.11")
    assert "Ida" in using("Diaspora", "Thera 1; has Astronavigation", **walls).options


def test_29_11_a_limit_of_0_takes_no_city():
    assert "Kythera" not in using("Diaspora", "Sparta 1").options
    assert (
        using("Diaspora", "Sparta 1; has Agriculture").say(S, "Kythera").at("Kythera")
        == "Spartans 1"
    )


def test_29_12_fundamentalism_destroys_all_but_the_immune():
    others = {A: "Messenia 1", M: "Messenia 1; has Philosophy", E: "Messenia 1"}
    t = using("Fundamentalism", "Sparta 1, Messenia 1", barbarians="Messenia 1", **others)
    assert t.say(S, "Messenia").at("Messenia") == "Spartans 1, Minoans 1, barbarians 1"


def test_29_13_monotheism_annexes_all_of_one_players_units():
    t = using("Monotheism", "Sparta 1", Athenians="Helos 2", Minoans="Helos 2").say(S, "Helos", A)
    assert t.at("Helos") == "Spartans 2, Minoans 2"


def test_29_13_wholly_or_not_at_all():
    t = using(
        "Monotheism", f"Sparta 1; {NINE}; stock 2", Athenians="Helos 3, Tegea 2; cities Argos"
    )
    assert t.options == {"Tegea"}


def test_29_14_politics_moves_up_to_five_to_the_treasury():
    t = using("Politics").say(S, "fill the treasury")
    assert (max(t.options), t.say(S, 4).Spartans.treasury) == (5, 4)


@pytest.mark.parametrize(("area", "treasury", "stock"), [("Helos", 2, 49), ("Argos", 0, 54)])
def test_29_14_or_annexes_with_the_treasury(area, treasury, stock):
    t = using("Politics", "Sparta 1; treasury 5", Athenians="Helos 3, Messenia 6; cities Argos")
    assert t.refused_by("Messenia") == "29.14"
    t.say(S, area)
    assert (t.at(area).split()[0], t.Spartans.treasury, t.Spartans.stock) == (S, treasury, stock)


def test_29_15_neighbours_give_a_commodity_of_their_choice_worth_two_or_more():
    others = {
        A: "Sparta 1; hand Clay 1, Iron 1, Gold 1",
        M: "Kythera 1; hand Clay 2",
        E: "Elis 1; hand Gold 1",
    }
    t = using("Provincial Empire", "Helos 1", **others)
    assert t.refused_by("Epirotes 1") == "29.15"
    t.say(S, "Athenians 1, Minoans 1")
    assert [t.refused_by(wrong, by=A) for wrong in ("Clay", "nothing")] == ["29.15"] * 2
    assert t.say(A, "Iron").say(M, "nothing").Spartans.hand == {"Iron": 1}


def test_29_15_five_are_the_most():
    homes = {
        A: "Pylos",
        M: "Olympia",
        E: "Arcadia",
        "Ionians": "Tegea",
        "Trojans": "Sparta",
        "Thracians": "Pylos",
    }
    others = {name: f"{area} 1; hand Oil 1" for name, area in homes.items()}
    assert "1 to 5" in using("Provincial Empire", "Messenia 1", **others).refusal(
        dict.fromkeys(homes, 1)
    )


def test_29_16_the_first_of_three_who_has_the_commodity_gives_one():
    others = {A: "hand Clay 1", M: "hand Gold 2", E: "hand Gold 1", "Ionians": "hand Oil 1"}
    t = using("Trade Empire", **others).say(S, "Gold", A, M)
    assert (t.over, t.Spartans.hand, t.Minoans.hand) == (True, {"Gold": 1}, {"Gold": 1})
    t = using("Trade Empire", **others).say(S, "Oil", A, M, E)
    assert (t.over, t.Spartans.hand) == (True, {})


def test_29_17_universal_doctrine_annexes_barbarians_or_pirates_by_land_or_water():
    neutrals = {"barbarians": "Achaea 6, Ida 1", "pirates": "Calydon"}
    t = using("Universal Doctrine", "Elis 1", **neutrals)
    assert t.refused_by("Ida") == "29.17"
    assert t.say(S, "Achaea").at("Achaea") == "Spartans 5, barbarians 1"
    t = using("Universal Doctrine", "Elis 1", **neutrals).say(S, "Calydon")
    assert (t.at("Calydon"), t.pirates) == ("Spartans city", [])


def test_h3_colonization_settles_an_empty_coast_within_four_water_borders_of_a_city():
    t = using("Colonization", "Elis 1; cities Argos, Tegea", Athenians="Megara 1")
    assert t.options == {
        "Helos",
        "Sparta",
        "Pylos",
        "Messenia",
        "Kydonia",
        "Leuka",
        "Troezen",
        "Athens",
        "Laurion",
    }
    assert t.refused_by("Olympia") == "H3"
    assert t.say(S, "Messenia").at("Messenia") == "Spartans 5"


def test_h3_it_crosses_an_open_sea_only_with_astronavigation_and_needs_a_port():
    assert "Mesara" in using("Colonization", "cities Argos; has Astronavigation").options
    assert abilities("Elis 4; cities Tegea; has Colonization").over
