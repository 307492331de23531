"""1, 3 and 4: pieces, nations, cards and the set-up."""

from collections import Counter

import pytest

from tests.civilization.figures import counts, items
from tests.civilization.table import A, M, S, calamity, fresh_table, table

NINE = "Sparta, Pylos, Olympia, Tegea, Argos, Corinth, Troezen, Megara, Athens"
WESTERN_DECK = [
    "Ochre 9, Clay 9",
    "Papyrus 8, Iron 8",
    "Fruit 9, Fish 8",
    "Oil 8, Wool 7",
    "Textiles 7, Wine 6",
    "Copper 6, Tin 5",
    "Incense 6, Resin 5",
    "Gemstones 5, Marble 4",
    "Gold 5, Ivory 4",
]
GREEK_DECK = [
    "Clay 7, Hides 7",
    "Wool 8, Fish 7",
    "Olives 9, Timber 8",
    "Grain 8, Oil 7",
    "Wine 7, Ceramics 6",
    "Bronze 6, Honey 5",
    "Marble 6, Obsidian 5",
    "Silver 5, Purple 4",
    "Gold 5, Ivory 4",
]
# Non-tradable, tradable, minor.
CALAMITIES = [
    "",
    "Volcano or Earthquake, Treachery, Squandered Wealth",
    "Famine, Superstition, Tempest",
    "Civil War, Slave Revolt, City in Flames",
    "Flood, Barbarian Hordes, City Riots",
    "Cyclone, Epidemic, Coastal Migration",
    "Corruption, Civil Disorder, Tribal Conflict",
    "Tyranny, Iconoclasm and Heresy, Minor Uprising",
    "Regression, Piracy, Banditry",
]


def stacks(t):
    return [Counter(card for bag in stack for card in bag) for stack in t.game.state.stacks]


def commodities(t):
    return [{c: n for c, n in stack.items() if c in t.game.rules.faces} for stack in stacks(t)]


def calamities(t):
    return [{card for card in stack if card not in t.game.rules.faces} for stack in stacks(t)]


def test_1_1_a_nation_has_55_tokens_and_what_it_pays_goes_to_stock():
    t = table("movement", Spartans="Helos 3; treasury 2")
    assert t.Spartans.stock == 50
    t.say(S, "build a ship", 1)
    assert (t.Spartans.stock, t.Spartans.treasury, t.Spartans.population) == (52, 1, 2)


def test_1_1_a_nation_has_nine_cities_and_four_ships():
    assert table(
        "cities", Spartans=f"Elis 12, Messenia 5, Helos 4, Ida 4, Mesara 5; cities {NINE}"
    ).over
    t = table("movement", Spartans="Helos 4; ships Helos, Helos, Helos; treasury 20")
    t.finish("move").say(S, "build a ship", 0)
    assert t.refused_by("build a ship") == "21.2"


def test_1_2_a_city_is_five_unit_points_and_a_ship_is_none():
    t = calamity("Tribal Conflict", "cities Sparta; ships Sparta")
    assert (t.at("Sparta"), t.Spartans.ships) == ("", ["Sparta"])


def test_1_2_an_area_with_barbarians_is_not_empty_but_one_with_a_ship_is():
    t = table("expansion", Athenians="Athens 1; ships Elis", Minoans="Ida 1", barbarians="Helos 1")
    assert ("Elis" in t.options, "Helos" in t.options) == (True, False)


def test_1_3_barbarians_and_pirates_stay_as_they_are():
    homes = {S: "Sparta 1", A: "Athens 1", M: "Knossos 1"}
    t = table("tax", "succession", barbarians="Elis 2", pirates="Pylos", **homes).finish()
    assert (t.barbarians, t.pirates) == ({"Elis": 2}, ["Pylos"])


def test_1_5_ast_order_breaks_ties_whatever_the_seats():
    t = table("movement", Spartans="Sparta 2", Athenians="Athens 2", Minoans="Knossos 2")
    assert t.order == (M, A, S)


@pytest.mark.parametrize(("more", "left"), [("", 3), ("has Agriculture", 4), ("stock 2", 2)])
def test_1_6_a_reduced_city_gives_way_to_tokens_up_to_the_limit(more, left):
    assert calamity("City Riots", f"cities Sparta; {more}").at("Sparta") == f"Spartans {left}"


def test_1_6_annexed_units_are_replaced_from_stock():
    t = table("special abilities", Spartans="Sparta 1; has Monotheism", Athenians="Helos 3")
    t.say(S, "Monotheism", "Helos")
    assert (t.at("Helos"), t.Spartans.stock, t.Athenians.stock) == ("Spartans 3", 51, 55)


@pytest.mark.parametrize(
    ("nation", "firsts"),
    [
        (M, (6, 9, 12, 15)),
        (A, (5, 9, 12, 14)),
        *[
            (n, (5, 8, 11, 14))
            for n in (S, "Ionians", "Trojans", "Epirotes", "Thracians", "Macedonians")
        ],
    ],
)
def test_3_1_each_nation_has_its_own_track(nation, firsts):
    just_short = (
        "cities Sparta",
        "cities Sparta, Argos",
        "cities Sparta, Argos, Pylos; has Music, Deism, Pottery",
        "cities Sparta, Argos, Pylos, Tegea; has Law, Calendar, Medicine",
    )
    for first, holdings in zip(firsts, just_short, strict=True):
        for start in first - 2, first - 1:
            t = table("succession", **{nation: f"{holdings}; space {start}"})
            assert getattr(t, nation).space == first - 1


@pytest.mark.parametrize(
    ("space", "cities", "advances", "moves"),
    [
        (0, 0, "", True),
        (4, 2, "", True),
        (4, 1, "", False),
        (7, 3, "Music, Deism, Pottery", True),
        (7, 2, "Music, Deism, Pottery", False),
        (7, 3, "Music, Deism", False),
        (8, 3, "Music, Deism", False),
        (10, 4, "Literacy, Law, Mining", True),
        (10, 3, "Literacy, Law, Mining", False),
        (10, 4, "Coinage, Law, Mining", False),
        (13, 5, "Library, Democracy, Mining", True),
        (13, 4, "Library, Democracy, Mining", False),
        (13, 5, "Calendar, Democracy, Mining", False),
    ],
)
def test_3_2_each_space_needs_what_its_epoch_needs(space, cities, advances, moves):
    cities = ", ".join(items(NINE)[:cities])
    t = table("succession", Spartans=f"space {space}; cities {cities}; has {advances}")
    assert t.Spartans.space == space + moves


def test_4_1_the_119_commodities():
    assert commodities(fresh_table(3)) == list(map(counts, WESTERN_DECK))


def test_h5_the_greek_deck_has_114():
    assert commodities(fresh_table(3, "greek-deck")) == list(map(counts, GREEK_DECK))
    t = table("advances", also="greek-deck", Spartans="hand Wool 5")
    assert t.question().facts[0] == 50


def test_4_2_there_is_one_of_each_calamity_and_the_minor_ones_only_with_eight():
    assert calamities(fresh_table(8)) == [set(items(row)) for row in CALAMITIES]
    assert calamities(t := fresh_table(7)) == [set(items(row)[:2]) for row in CALAMITIES]
    assert sum(stack.total() for stack in stacks(t)) == 119 + 16
    assert t.game.rules.non_tradable == {items(row)[0] for row in CALAMITIES[1:]}


def test_4_21_the_minor_calamities_can_be_had_with_three():
    assert calamities(fresh_table(3, "minor-calamities")) == [set(items(r)) for r in CALAMITIES]


def test_4_3_a_commodity_each_lies_on_top_and_the_non_tradable_calamity_at_the_bottom():
    places = set()
    for seed in range(60):
        game = fresh_table(4, seed=seed).game.clone()
        cards = [card for _ in range(20) for card in game.rules.draw(game.state, 2)]
        assert (len(cards), cards[-1]) == (18, "Volcano or Earthquake")
        places.add(cards.index("Treachery"))
    assert (min(places), max(places)) == (4, 16)


def test_4_4_each_takes_a_nation_in_random_order_and_starts_with_one_token():
    assert len({fresh_table(3, seed=seed).asked for seed in range(12)}) == 3
    t = fresh_table(8)
    first, _ = t.asked
    t.say(first, "Thracians")
    assert t.refused_by("Thracians") == "4.4"
    assert (getattr(t, first).tokens, getattr(t, first).stock) == ({"Hebros": 1}, 54)
    t.finish("move")
    assert {n: area for n, (area,) in zip(t.each("nation"), t.each("tokens"), strict=True)} == {
        M: "Knossos",
        A: "Athens",
        S: "Sparta",
        "Ionians": "Miletus",
        "Trojans": "Troy",
        "Epirotes": "Dodona",
        "Thracians": "Hebros",
        "Macedonians": "Pella",
    }


@pytest.mark.parametrize(("hand", "worth"), [("Gold 3", 81), ("Oil 4, Wool 1", 68), ("Clay 9", 81)])
def test_4_5_a_set_is_worth_its_size_squared_times_its_face_value(hand, worth):
    assert table("advances", Spartans=f"hand {hand}").question().facts[0] == worth
