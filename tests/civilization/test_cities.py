"""24: building, surplus and support."""

import pytest

from tests.civilization.table import A, S, table

FED = "Ida 4, Mesara 5"
"""Tokens enough to support the cities of a test."""


def building(holdings, **others):
    return table("cities", Spartans=f"{holdings}; {FED}", **others)


def test_24_1_a_city_takes_six_on_a_site_and_twelve_elsewhere():
    t = building("Sparta 8, Argos 6, Pylos 5, Helos 12, Elis 11, Kythera 3")
    assert set(t.limits) == {"Sparta", "Argos", "Helos"}
    assert t.refusal("Elis 1") == "24.1 A city in Elis takes 12 of your tokens, and you have 11."
    t.say(S, "Sparta 1, Helos 1")
    assert [t.at(a) for a in ("Sparta", "Helos", "Argos")] == ["Spartans city"] * 2 + ["Spartans 3"]


def test_24_1_none_is_built_on_a_limit_of_0_or_where_a_city_stands():
    t = building("Kythera 12, Argos 6; cities Argos; has Agriculture")
    assert (t.over, t.Spartans.cities) == (True, ["Argos"])


def test_24_1_no_more_are_built_than_are_in_stock():
    t = building(
        "Sparta 6, Argos 6; cities Athens, Megara, Thebes, Delphi, Chalcis, Karystos, Melos, Lamia"
    )
    assert t.refused_by("Sparta 1, Argos 1") == "24.1"


def test_24_1_all_decide_at_once_and_unseen():
    t = building("Sparta 6", Athenians="Athens 6, Laurion 2")
    assert t.all_asked == {S, A}
    assert t.say(A, "Athens 1").at("Athens") == "Athenians 6"
    assert (t.say(S, {}).at("Athens"), t.at("Sparta")) == ("Athenians city", "Spartans 3")


def test_24_1_foreign_tokens_in_the_area_are_removed_too():
    t = building("Sparta 2", Athenians="Sparta 1", settings={"city_on_site": 2}).say(S, "Sparta 1")
    assert t.at("Sparta") == "Spartans city"


def test_24_2_public_works_cost_one_more():
    assert set(building("Sparta 7, Argos 6, Helos 13, Elis 12; has Public Works").limits) == {
        "Sparta",
        "Helos",
    }


def test_24_3_the_treasury_gives_up_to_half_of_one_city():
    t = building("Sparta 3, Argos 4, Pylos 2, Helos 6, Elis 5; treasury 20; has Architecture")
    assert (t.options, t.refused_by("Pylos")) == ({"nowhere", "Sparta", "Argos", "Helos"}, "24.3")
    assert (t.say(S, "Argos").options, t.refused_by(4)) == ({2, 3}, "24.3")
    t.say(S, 2)
    assert (t.over, t.Spartans.cities, t.Spartans.treasury) == (True, ["Argos"], 18)


def test_24_3_half_is_rounded_down_and_needs_the_treasury_and_no_foreigner():
    rich = "treasury 20; has Architecture"
    assert building(f"Sparta 3, Argos 4; {rich}, Public Works").options == {"nowhere", "Argos"}
    assert building("Sparta 3; treasury 2; has Architecture").over
    assert building(f"Sparta 3; {rich}", Athenians="Sparta 1").over


def test_24_4_up_to_four_come_from_next_door_to_a_city_off_a_site():
    t = building("Elis 8, Olympia 2, Achaea 3, Calydon 2, Helos 7, Sparta 5, Argos 3; has Urbanism")
    assert (t.options, t.refused_by("Sparta")) == ({"nowhere", "Elis"}, "24.4")
    t.say(S, "Elis")
    assert [t.refused_by(wrong) for wrong in ("Calydon 2, Olympia 2", "Achaea 3")] == ["24.4"] * 2
    t.say(S, "Olympia 1, Achaea 3")
    assert [t.at(a) for a in ("Elis", "Olympia", "Achaea")] == ["Spartans city", "Spartans 1", ""]


def test_24_4_urbanism_and_architecture_can_serve_one_city():
    t = building("Elis 2, Achaea 4, Sparta 3; treasury 12; has Urbanism, Architecture").say(
        S, "Elis"
    )
    assert (t.over, t.Spartans.cities, t.Spartans.treasury, t.at("Achaea")) == (
        True,
        ["Elis"],
        6,
        "",
    )


def test_24_4_tokens_that_are_sent_away_build_nothing_at_home():
    t = building("Elis 10, Olympia 7; has Urbanism").say(S, "Elis")
    assert (t.over, t.Spartans.cities) == (True, ["Elis"])


def test_24_5_tokens_above_the_limit_are_removed():
    t = table(
        "cities", Spartans="Elis 7, Kythera 2, Pylos 1, Argos 2; cities Argos", barbarians="Ida 5"
    )
    assert (t.Spartans.tokens, t.barbarians) == ({"Elis": 4, "Pylos": 1}, {"Ida": 4})


def test_24_5_agriculture_adds_one_except_in_a_city():
    t = table("cities", Spartans="Elis 7, Kythera 2, Argos 2; cities Argos; has Agriculture")
    assert t.Spartans.tokens == {"Elis": 5, "Kythera": 1}


def test_24_5_public_works_keep_one_token_in_a_city():
    t = table("cities", Spartans="Elis 1, Argos 3; cities Argos; has Public Works")
    assert t.at("Argos") == "Spartans city, Spartans 1"


@pytest.mark.parametrize(
    ("tokens", "advance", "cities"),
    [(2, "", 1), (1, "", 0), (3, "Cultural Ascendancy", 1), (2, "Cultural Ascendancy", 0)],
)
def test_24_6_a_city_needs_two_tokens_or_three(tokens, advance, cities):
    t = table("cities", Spartans=f"Elis {tokens}; cities Argos; has {advance}")
    assert len(t.Spartans.cities) == cities


def test_24_6_the_tokens_of_a_reduced_city_count_at_once():
    cities = "Elis 1; cities Sparta, Thera, Pylos"
    assert table("cities", Spartans=cities).say(S, "Sparta").over
    assert table("cities", Spartans=cities).say(S, "Thera").options == {"Sparta", "Pylos"}


def test_24_6_new_cities_go_first():
    t = table("cities", Spartans="Elis 4, Pylos 6, Tegea 6; cities Sparta").say(
        S, "Pylos 1, Tegea 1"
    )
    assert (t.options, t.refused_by("Sparta")) == ({"Pylos", "Tegea"}, "24.6")


def test_24_6_last_turns_cities_are_not_new_and_all_decide_at_once():
    t = table("cities", Spartans="cities Sparta; new Argos", Athenians="cities Athens, Thebes")
    assert (t.all_asked, set(t.question(S).options)) == ({S, A}, {"Sparta", "Argos"})


def test_24_6_with_no_stock_every_city_falls():
    t = table("cities", Spartans="cities Sparta, Argos; stock 0").finish()
    assert t.points(S) == 0
