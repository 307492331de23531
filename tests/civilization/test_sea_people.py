"""H2: the Sea People."""

import pytest

from tests.civilization.table import A, M, S, accept, calamity, offer, table

COAST = "Elis 4; cities Argos, Pylos, Tegea"


def raid(spartans, trader=M, **given):
    return calamity("Sea People", spartans, trader=trader, also="sea-people colonization", **given)


def force(t):
    return t.question().facts[0]


def test_h2_the_sea_people_take_the_place_of_the_barbarian_hordes():
    assert set(table("tax", also="sea-people").calamities["5"]) == {"Flood", "Sea People"}


def test_28_521_the_trader_controls_them_or_else_the_fewest_cities_even_the_victim():
    others = {A: "cities Athens, Thebes", M: "cities Knossos, Thera"}
    assert raid("cities Argos", A, **others).asked == (A, "invade")
    assert raid("cities Argos", "", **others).asked == (S, "invade")


def test_r12_the_last_giver_controls_them_even_if_the_victim_drew_the_card():
    hands = {S: "Elis 1; hand Oil 2; holds Sea People", A: "hand Wine 3", M: "hand Fish 3"}
    t = table("trade", "calamities", also="sea-people", **hands)
    card = "Oil 2, Sea People 1"
    t.say(S, offer(card)).say(A, accept(1, "Wine 3"), offer(card, want="Fish 2"))
    t.say(M, accept(2, "Fish 3"), offer(card)).say(S, accept(3, "Wine 3"), "leave").say(A, "leave")
    assert t.asked == (M, "invade")


def test_r13_cities_are_counted_when_it_strikes_and_ties_go_by_ast_order():
    one_each = {A: "cities Athens", M: "cities Knossos", "pirates": "Thera"}
    assert raid("cities Argos", "", **one_each).asked == (M, "invade")
    one_each[A] += "; holds Treachery"
    assert raid("cities Argos", "", **one_each).asked == (A, "invade")


def test_28_522_they_are_fifteen_barbarians_whatever_the_controller_holds():
    assert force(raid(COAST, Minoans="has Politics, Provincial Empire, Colonization")) == 15
    assert force(raid(COAST, Minoans="has Monarchy")) == 15


@pytest.mark.parametrize(
    ("advances", "tokens"),
    [
        ("Colonization", 20),
        ("Politics, Provincial Empire", 25),
        ("Politics, Provincial Empire, Colonization", 30),
    ],
)
def test_28_5221_three_advances_add_five_each(advances, tokens):
    assert force(raid(f"{COAST}; has {advances}")) == tokens


def test_28_5222_monarchy_takes_five_away():
    assert force(raid(f"{COAST}; has Monarchy")) == 10


def test_r22_monarchy_and_the_others_add_up():
    t = raid(f"{COAST}; has Monarchy, Politics, Provincial Empire, Colonization")
    assert t.told("25 tokens: 15, +5 Politics, +5 Provincial Empire, +5 Colonization, -5 Monarchy")
    assert force(t) == 25


def test_28_523_they_land_at_a_coastal_city_or_else_on_coastal_tokens_or_not_at_all():
    t = raid(COAST)
    assert (t.options, t.refused_by("Elis"), t.refused_by("Tegea")) == (
        {"Argos", "Pylos"},
        "28.523",
        "28.523",
    )
    assert raid("Elis 4, Helos 1, Arcadia 3; cities Tegea").options == {"Elis", "Helos"}
    t = raid("Arcadia 3; cities Tegea; ships Elis")
    assert (t.over, t.barbarians, t.points(S)) == (True, {}, 8)


def test_r14_only_an_area_with_the_victims_units_will_do():
    t = raid("Elis 4, Helos 1", Athenians="cities Athens")
    assert [t.refused_by(area) for area in ("Athens", "Olympia")] == ["28.523"] * 2


def test_28_5231_they_fight_everybody_there_at_once():
    t = raid("Messenia 2", Epirotes="Messenia 3").say(M, "Messenia")
    assert t.told("barbarian side has 13 of 15 left")
    assert t.at("Messenia") == "barbarians 5"


def test_28_5231_a_public_works_token_fights_before_its_city():
    t = raid("Argos 1, Elis 1; cities Argos; has Public Works").say(M, "Argos")
    assert (t.at("Argos"), force(t)) == ("barbarians 10", 7)


def test_28_5231_they_storm_another_nations_city_where_the_victim_has_a_token():
    t = raid("Argos 1", Athenians="cities Argos").say(M, "Argos")
    assert t.at("Argos") == "barbarians 3"


def test_28_5231_they_do_not_attack_pirates():
    t = raid("Argos 1", pirates="Argos", until="second check").say(M, "Argos")
    assert t.at("Argos") == "pirate city"


def test_28_5232_the_excess_lands_again():
    t = raid(COAST).say(M, "Argos")
    assert (force(t), t.options) == (7, {"Pylos"})
    t.say(M, "Pylos")
    assert (t.over, t.barbarians, t.points(S)) == (True, {"Argos": 3, "Pylos": 2}, 9)


def test_r15_the_next_area_may_be_far_away_but_not_inland_and_cities_come_first():
    assert raid("Helos 4; cities Argos, Tegea, Byzantium").say(M, "Argos").options == {"Byzantium"}


def test_r16_too_few_for_a_city_must_still_land_there():
    t = raid(f"{COAST}; has Monarchy").say(M, "Argos")
    assert (force(t), t.options) == (2, {"Pylos"})
    t.say(M, "Pylos")
    assert (t.over, t.at("Pylos"), t.at("Elis")) == (True, "Spartans city", "Spartans 4")


def test_r17_all_land_together_and_join_the_barbarians_who_are_there():
    t = raid("Elis 1, Helos 1", barbarians="Elis 3").say(M, "Elis")
    assert force(t) == 15 + 3 - 4


def test_r18_it_ends_with_no_excess_or_no_target():
    t = raid("Elis 4, Pylos 2, Arcadia 3").say(M, "Elis", "Pylos")
    assert (t.over, t.barbarians, t.Spartans.tokens) == (
        True,
        {"Elis": 4, "Pylos": 2},
        {"Arcadia": 3},
    )
    t = raid("Elis 3, Helos 1; cities Argos; has Monarchy").say(M, "Argos", "Elis")
    assert (t.over, t.at("Elis"), t.at("Helos")) == (True, "Spartans 3, barbarians 1", "Spartans 1")


def test_r19_the_printed_limit_stays_as_ordinary_barbarians():
    t = raid("Kythera 1, Helos 1; has Agriculture", until="succession").say(M, "Kythera", "Helos")
    assert (t.over, t.barbarians) == (True, {"Helos": 4})


@pytest.mark.parametrize(
    ("defence", "excess"),
    [
        ("", 7),
        ("has Diplomacy, Cultural Ascendancy", 7),
        ("has Metalworking", 6),
        ("has Engineering", 6),
        ("has Naval Warfare; ships Argos, Argos", 5),
        ("has Advanced Military; Helos 4", 4),
    ],
)
def test_r20_the_defenders_advances_work_and_no_ban_stops_a_landing(defence, excess):
    t = raid(f"cities Argos, Pylos; hand Oil 1; {defence}", orders={S: "always"}).say(M, "Argos")
    assert (force(t), t.Spartans.hand, t.Minoans.treasury) == (excess, {"Oil": 1}, 0)


def test_r20_the_controllers_advances_do_not_help_them():
    assert force(raid(COAST, Minoans="has Engineering, Metalworking").say(M, "Argos")) == 7


def test_r21_the_controllers_own_tokens_fight_and_an_island_is_not_safe():
    t = raid("Naxos 1", Minoans="Naxos 3").say(M, "Naxos")
    assert t.at("Naxos") == "barbarians 4"
