"""28: the major calamities of the base game. Their modifiers are in `test_modifiers`."""

import pytest

from tests.civilization.blows import NORTH, PEOPLE, SIX_CITIES
from tests.civilization.table import A, E, M, S, calamity

QUAKE, HERESY, HORDES = "Volcano or Earthquake", "Iconoclasm and Heresy", "Barbarian Hordes"
CRETAN = "cities Knossos, Kydonia, Phaistos, Zakros, Thera, Karpathos, Rhodes, Chios"


def test_28_21_a_volcano_destroys_everything_in_its_area_engineering_or_not():
    t = calamity(
        QUAKE,
        "cities Troezen, Sparta; has Engineering",
        Athenians="Troezen 1; cities Argos",
        barbarians="Troezen 1",
    )
    assert [t.at(a) for a in ("Troezen", "Sparta", "Argos")] == [
        "",
        "Spartans city",
        "Athenians city",
    ]


def test_28_21_the_worst_volcano_erupts_and_the_victim_breaks_ties():
    assert calamity(QUAKE, "cities Troezen, Thera").options == {"Troezen", "Thera"}
    t = calamity(QUAKE, "Thera 1; cities Troezen, Thera; has Public Works")
    assert t.Spartans.cities == ["Troezen"]


def test_28_21_an_earthquake_strikes_where_most_is_lost_by_land_or_water():
    t = calamity(
        QUAKE,
        "Troezen 2; cities Sparta, Olympia, Delphi",
        Athenians="cities Argos, Naupactus, Thebes",
    )
    assert [t.at(a) for a in ("Delphi", "Naupactus")] == ["", "Athenians 2"]
    assert (len(t.Spartans.cities), len(t.Athenians.cities)) == (2, 2)
    assert calamity(QUAKE, "cities Pylos", Athenians="cities Sparta").at("Sparta") == "Athenians 3"


def test_28_21_engineering_reduces_the_victims_city_and_spares_a_neighbours():
    t = calamity(
        QUAKE,
        "cities Sparta; has Engineering",
        Athenians="cities Argos; has Engineering",
        pirates="Tegea",
    )
    assert [t.at(a) for a in ("Sparta", "Argos", "Tegea")] == [
        "Spartans 3",
        "Athenians city",
        "pirate city",
    ]


def test_28_21_urbanism_costs_either_victim_four_more_next_door():
    t = calamity(
        QUAKE,
        "Helos 4, Elis 4; cities Sparta; has Urbanism",
        Athenians="Arcadia 3, Corinth 2, Achaea 3; cities Argos; has Urbanism",
    )
    assert t.refused_by("Achaea 3, Corinth 1") == "27.4"
    t.finish()
    assert (t.Spartans.tokens, t.points(A), t.at("Achaea")) == ({"Elis": 4}, 7, "Athenians 3")


def test_28_22_the_trader_picks_and_annexes_a_city():
    t = calamity("Treachery", "cities Sparta, Argos", trader=A).say(A, "Argos 1")
    assert (t.at("Argos"), t.at("Sparta")) == ("Athenians city", "Spartans city")


def test_28_22_what_he_cannot_take_is_destroyed():
    t = calamity(
        "Treachery", "cities Sparta, Argos, Pylos; has Diplomacy", trader=M, Minoans=CRETAN
    )
    t.say(M, "Argos 1", "Sparta 1")
    assert (t.at("Argos"), t.at("Sparta")) == ("Minoans city", "")


def test_28_22_untraded_the_victim_reduces_a_city():
    assert (
        calamity("Treachery", "cities Sparta, Argos").say(S, "Argos 1").at("Argos") == "Spartans 3"
    )


def test_28_31_the_victim_loses_ten_and_shares_out_twenty():
    t = calamity(
        "Famine",
        PEOPLE,
        Athenians="Copais 5, Laurion 4",
        Minoans="cities Knossos, Thera",
        Epirotes="Acarnania 5, Molossia 4",
    )
    t.say(S, "Athenians 8, Minoans 5, Epirotes 7").finish()
    assert [t.points(name) for name in (S, A, M, E)] == [21, 1, 5, 2]


def test_28_31_only_the_primary_victims_agriculture_is_suspended():
    farms = "Messenia 6, Helos 5, Elis 5; has Agriculture"
    t = calamity("Famine", farms, Athenians="Copais 6, Laurion 5; has Agriculture").finish()
    assert (t.points(S), t.points(A)) == (3, 3)


def test_28_31_his_cities_give_way_to_no_more_than_the_printed_limit():
    t = calamity("Famine", "Messenia 5, Helos 4; cities Pylos; has Agriculture")
    assert "must be 0, 3, 4 or 5" in t.refusal("Pylos 2, Messenia 5, Helos 3")


def test_28_32_superstition_reduces_three_cities_of_his_choice():
    t = calamity("Superstition", SIX_CITIES).say(S, "Sparta 1, Pylos 1, Olympia 1")
    assert t.Spartans.tokens == {"Sparta": 3, "Pylos": 2, "Olympia": 2}


def civil_war(**others):
    """The Minoans have most in stock, unless `others` say otherwise."""
    return calamity("Civil War", f"{PEOPLE}; cities Sparta, Argos", **{A: "Athens 1"} | others)


def split(t, heir=M):
    t.say(S, "Sparta 5, Messenia 5, Mesara 5")
    return t.say(heir, "Argos", "Helos", "Elis", "Ida", "Achaea")


@pytest.mark.parametrize(("kept", "points"), [("the first faction", 35), ("the second faction", 6)])
def test_28_41_the_victim_keeps_one_faction_and_the_beneficiary_annexes_the_other(kept, points):
    t = split(civil_war()).say(S, kept)
    assert (t.over, t.points(S), t.points(M)) == (True, points, 41 - points)


def test_28_41_cities_are_picked_whole_and_areas_are_split_only_if_they_do_not_fit():
    t = civil_war()
    assert "must be 0 or 5" in t.refusal("Sparta 2, Messenia 5, Mesara 5, Achaea 3")
    t.say(S, "Achaea 3, Arcadia 3, Dikte 3, Ida 2, Elis 4").say(
        M, "Messenia", "Mesara", "Sparta", "Helos"
    )
    assert t.say(S, "the first faction").Minoans.tokens == {"Ida": 1}
    assert t.Minoans.cities == ["Argos"]


def test_28_41_nothing_happens_and_nobody_is_asked_if_no_second_faction_is_left():
    t = calamity("Civil War", f"{PEOPLE}, Naxos 4")
    assert (t.over, t.points(S)) == (True, 35)
    assert not calamity("Civil War", f"{PEOPLE}, Naxos 4, Thera 1").over


def test_28_41_nothing_happens_if_nobody_has_more_in_stock():
    t = civil_war(Athenians="stock 14", Minoans="stock 14")
    assert (t.over, t.points(S)) == (True, 41)


def test_28_41_the_next_player_goes_on_and_what_nobody_can_take_is_destroyed():
    t = split(civil_war(Minoans="stock 20", Athenians="stock 3")).say(S, "the second faction")
    t.say(M, "Messenia", "Mesara", "Helos", "Elis", "Sparta", "Argos", "Ida").finish()
    assert [t.points(name) for name in (S, M, A)] == [6, 30, 3]


def test_28_41_a_beneficiary_with_no_choice_of_what_to_annex_is_not_asked():
    t = calamity(
        "Civil War",
        f"{PEOPLE}; cities Sparta, Argos; stock 0",
        Minoans=f"{CRETAN}, Samos",
        Athenians="stock 0",
    )
    split(t).say(S, "the second faction")
    assert (t.over, t.Minoans.population, sorted(t.Athenians.cities)) == (
        True,
        25,
        ["Argos", "Sparta"],
    )


def test_28_42_fifteen_tokens_do_not_count_but_those_of_reduced_cities_do():
    t = calamity(
        "Slave Revolt", "Messenia 5, Mesara 5, Copais 5, Elis 1; cities Sparta, Pylos, Argos"
    )
    t.say(S, "Sparta")
    assert (t.over, t.Spartans.population, len(t.Spartans.cities)) == (True, 19, 2)


def test_28_42_with_fewer_tokens_none_of_them_counts():
    t = calamity("Slave Revolt", "Elis 4; cities Sparta, Pylos").say(S, "Pylos")
    assert (t.over, t.Spartans.cities) == (True, ["Sparta"])


WET = "Trikka 5; cities Larissa"


def test_28_51_the_plain_where_he_has_most_is_flooded():
    t = calamity("Flood", f"Copais 5, Thebes 3, Elis 4, {WET}", Athenians="Phthia 4")
    assert (t.Spartans.tokens, t.points(S), t.points(A)) == (
        {"Copais": 5, "Thebes": 3, "Elis": 4},
        12,
        4,
    )
    assert len(calamity("Flood", "Copais 5, Trikka 5").options) == 2


@pytest.mark.parametrize(("advance", "own", "other"), [("", 17, 10), ("Engineering", 7, 7)])
def test_28_51_he_loses_up_to_17_and_the_others_10_or_7_with_engineering(advance, own, other):
    deep = {"settings": {"areas.Trikka.limit": 30}}
    t = calamity(
        "Flood",
        f"Trikka 15; cities Larissa; has {advance}",
        Athenians=f"Trikka 12; has {advance}",
        **deep,
    ).finish()
    assert (20 - t.points(S), 12 - t.points(A)) == (own, other)


@pytest.mark.parametrize(("advance", "left"), [("", ""), ("Engineering", "Spartans 3")])
def test_28_51_off_the_plains_he_loses_a_coastal_city(advance, left):
    t = calamity("Flood", f"cities Tegea, Argos; has {advance}")
    assert (t.at("Argos"), t.at("Tegea")) == (left, "Spartans city")


def test_28_52_the_trader_controls_the_horde_or_else_the_fewest_cities():
    assert calamity(HORDES, "cities Tegea", trader=A).asked == (A, "invade")
    assert calamity(HORDES, "cities Tegea", Minoans="cities Thera").asked == (A, "invade")


def test_28_52_it_goes_for_cities_and_then_from_each_area_to_an_adjacent_one():
    t = calamity(HORDES, "Arcadia 3, Messenia 2, Elis 4; cities Tegea, Corinth, Athens; hand Oil 1")
    assert (t.options, t.refused_by("Elis")) == ({"Tegea", "Corinth", "Athens"}, "28.52")
    assert t.say(M, "Tegea").options == {"Arcadia", "Messenia"}
    assert t.say(M, "Arcadia").options == {"Corinth"}
    t.say(M, "Corinth")
    assert (t.over, t.barbarians, t.at("Corinth")) == (
        True,
        {"Tegea": 2, "Arcadia": 3},
        "Spartans city",
    )
    assert t.Spartans.hand == {"Oil": 1}


def test_28_52_with_no_adjacent_target_the_excess_is_removed():
    t = calamity(HORDES, "Ida 4; cities Tegea; has Diplomacy, Cultural Ascendancy").say(M, "Tegea")
    assert (t.over, t.barbarians, t.at("Ida")) == (True, {"Tegea": 2}, "Spartans 4")


def test_28_61_the_sea_beside_most_of_his_cities_is_struck_with_all_on_its_shores():
    t = calamity(
        "Cyclone",
        "cities Olympia, Corcyra, Cephallenia, Apollonia, Sparta; ships Elis, Helos",
        Athenians="cities Pylos, Messenia, Elis, Argos",
        Minoans="ships Pylos",
        pirates="Acarnania",
    )
    assert (t.all_asked, t.refused_by("Sparta 1, Olympia 1, Corcyra 1", by=S)) == ({S, A}, "28.61")
    t.finish()
    assert [len(cities) for cities in t.each("cities")] == [2, 2, 0]
    assert (t.each("ships"), t.pirates) == ([["Helos"], [], []], ["Acarnania"])


def test_28_61_he_breaks_ties_and_is_safe_away_from_the_open_seas():
    assert calamity("Cyclone", "cities Pylos").options == {"Ionian Sea", "Libyan Sea"}
    t = calamity("Cyclone", "cities Corinth, Athens; ships Elis", Athenians="cities Pylos")
    assert (t.points(S), t.points(A), t.Spartans.ships) == (10, 5, ["Elis"])


def test_28_62_he_shares_out_25_with_at_most_10_each():
    others = {
        A: NORTH,
        M: "Mesara 5, Ida 4, Naxos 4, Leuka 3",
        E: "Acarnania 5, Molossia 4, Pindus 1",
    }
    t = calamity("Epidemic", **others)
    assert t.limits == {M: 10, A: 10, E: 7}
    t.say(S, "Minoans 10, Athenians 8, Epirotes 7").finish()
    assert [t.points(name) for name in (M, A, E)] == [6, 11, 3]


def test_28_62_every_area_keeps_a_token():
    t = calamity("Epidemic", "Elis 4, Thera 1, Argos 1; cities Sparta, Argos")
    assert (t.Spartans.tokens, t.Spartans.cities) == (
        dict.fromkeys(["Elis", "Thera", "Argos", "Sparta"], 1),
        [],
    )


def test_28_71_he_discards_face_values_of_ten_and_no_needless_card():
    t = calamity("Corruption", "hand Clay 3, Oil 3, Gold 1")
    assert "10 are needed" in t.refusal("Oil 2, Clay 1")
    assert t.say(S, "Clay 2, Oil 3").Spartans.hand == {"Clay": 1, "Oil": 1, "Gold": 1}


def test_28_71_with_too_little_he_discards_all():
    t = calamity("Corruption", "hand Clay 3, Oil 1")
    assert t.refused_by("Oil 1") == "28.71"
    assert t.say(S, "Clay 3, Oil 1").Spartans.hand == {}


@pytest.mark.parametrize(
    ("cities", "advances", "left"),
    [
        (SIX_CITIES, "", 3),
        ("cities Sparta, Argos", "Military", 2),
        ("cities Sparta, Argos", "Military, Roadbuilding", 1),
    ],
)
def test_28_72_all_but_three_are_reduced_and_the_base_may_be_negative(cities, advances, left):
    assert (
        len(calamity("Civil Disorder", f"{cities}; has {advances}").finish().Spartans.cities)
        == left
    )


def test_28_81_the_beneficiary_annexes_fifteen_by_whole_adjacent_areas():
    t = calamity("Tyranny", f"{PEOPLE}; cities Sparta", Minoans="Thera 1").say(A, "Messenia")
    assert (t.options, t.refused_by("Ida")) == ({"Sparta", "Arcadia"}, "28.81")
    t.say(A, "Sparta", "Helos")
    assert (t.over, t.Athenians.cities) == (True, ["Sparta"])
    assert t.Athenians.tokens == {"Messenia": 5, "Helos": 4, "Arcadia": 1}


def test_28_81_he_needs_no_more_in_stock_than_the_victim_and_stops_when_nothing_fits():
    t = calamity("Tyranny", "Elis 4, Ida 4", Athenians="stock 5", Minoans="stock 0").say(A, "Ida")
    assert (t.over, t.Athenians.tokens) == (True, {"Ida": 4, "Elis": 1})


def test_28_81_the_victim_breaks_a_tie():
    assert calamity("Tyranny", "Elis 4").say(S, A).at("Elis") == "Athenians 4"


def test_28_82_he_assigns_two_more_reductions():
    t = calamity(
        HERESY, SIX_CITIES, Athenians="cities Athens, Thebes, Megara", Minoans="cities Thera"
    )
    assert t.limits == {M: 1, A: 2}
    t.say(S, "Athenians 2").finish()
    assert [len(cities) for cities in t.each("cities")] == [2, 1, 1]


@pytest.mark.parametrize(
    ("advance", "left"), [("", 1), ("Monotheism", 1), ("Philosophy", 2), ("Theology", 3)]
)
def test_28_82_philosophy_and_theology_shield_the_others(advance, left):
    t = calamity(HERESY, Athenians=f"cities Athens, Thebes, Megara; has {advance}").finish()
    assert len(t.Athenians.cities) == left


def test_28_82_theocracy_lets_either_victim_give_commodities_instead():
    pious = "hand Clay 3; has Theocracy"
    t = calamity(HERESY, f"{SIX_CITIES}; {pious}", Athenians=f"cities Athens, Thebes; {pious}")
    t.say(S, "Clay 3", "Pylos 1")
    assert t.refused_by("Clay 3") == "28.82"
    t.say(A, "Clay 2")
    assert ([len(cities) for cities in t.each("cities")], t.Athenians.hand) == (
        [5, 2, 0],
        {"Clay": 1},
    )


def test_28_91_the_marker_goes_back_but_may_go_on_in_the_same_turn():
    assert calamity("Regression", "space 3").Spartans.space == 2
    assert calamity("Regression", "space 3", until="succession").Spartans.space == 3
    assert calamity("Regression", "space 1; has Fundamentalism").Spartans.space == 0


def test_28_92_the_trader_picks_two_ports_and_the_victim_one_each_of_two_others():
    others = {
        A: "cities Athens, Thebes",
        M: "cities Thera",
        E: "cities Dodona, Corcyra",
        "Ionians": "cities Chios",
    }
    t = calamity("Piracy", "cities Sparta, Argos, Pylos, Tegea", trader=M, **others)
    assert t.options == {"Athens", "Thebes", "Corcyra", "Chios"}
    assert t.say(S, "Athens").options == {"Corcyra", "Chios"}
    assert t.say(S, "Chios").refused_by("Tegea 1, Argos 1") == "28.92"
    assert sorted(t.say(M, "Sparta 1, Argos 1").pirates) == ["Argos", "Athens", "Chios", "Sparta"]


def test_28_92_untraded_he_picks_his_own():
    assert calamity("Piracy", "cities Sparta, Argos, Pylos").asked == (S, "destroy")


def test_28_92_a_public_works_token_falls_at_the_pirates_walls():
    t = calamity("Piracy", "Argos 1; cities Argos; has Public Works", until="second check")
    assert t.at("Argos") == "pirate city"
