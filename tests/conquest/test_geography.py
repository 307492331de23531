"""Chapter 2: the map, as play meets it."""

from collections import Counter

import pytest

from tests.conquest.table import table

MINOR = (
    "Britannia, Belgica, Germania, Lugdunensis, Aquitania, Lusitania, Baetica, Raetia, Noricum, "
    "Pannonia, Dalmatia, Dacia, Moesia, Thracia, Macedonia, Pontus et Bithynia, Cappadocia, "
    "Cilicia, Armenia, Syria, Palestina, Arabia Petraea, Cyrenaica, Africa Proconsularis, "
    "Caesariensis, Tingitana, Baleares, Corsica, Sardinia, Creta, Cyprus"
)
MARIA = (
    "Cantabricum, Hispalis, Baliaricum, Narbo, Numidia, Tyrrhenum, Sabrata, Adriatico, Epirus, "
    "Libycum, Aegaeum, Rhodus, Alexandria, Pelusium, Pontus Euxinus, Amisus"
)
KEY_PROVINCES = {
    "Italia": ([30, 15, 5, 0], 16),
    **dict.fromkeys(["Egyptus", "Achaia", "Asia"], ([15, 5, 0, 0], 7)),
    **dict.fromkeys(["Narbonensis", "Hispania", "Neapolis", "Sicilia"], ([10, 5, 0, 0], 5)),
    **dict.fromkeys(["Numidia", "Galatia", "Mesopotamia"], ([10, 5, 0, 0], 5)),
}


def test_c2_1_enemies_share_a_province_without_fighting():
    t = table(Antonius="pieces.Raetia.general = 1", Marcus="pieces.Italia.infantry = 3")
    t.say("Antonius", "move", "Raetia", "Italia")
    assert t.each("pieces") == [{"Italia": {"general": 1}}, {"Italia": {"infantry": 3}}]
    assert t.asked == ("Antonius", "action")


def test_c2_1_galleys_stay_at_sea():
    t = table(Antonius="pieces.'Mare Narbo'.galley = 1").say(
        "Antonius", "naval action", "Mare Narbo"
    )
    assert t.refusal("Italia") == "C2.1 Galleys stay at sea."


@pytest.mark.parametrize("province", KEY_PROVINCES)
def test_c2_2_a_key_province_pays_by_place(province):
    markers = {"Antonius": 4, "Marcus": 3, "Caius": 2, "Flavia": 1}
    t = table(step="scoring", **{name: f"markers.{province} = {n}" for name, n in markers.items()})
    assert t.each("vp") == KEY_PROVINCES[province][0]


def test_c2_2_the_bag_holds_the_tokens_of_the_key_provinces():
    tokens = {province: number for province, (_, number) in KEY_PROVINCES.items()}
    assert Counter(table().game.state.bag) == tokens


def test_c2_3_there_are_31_other_provinces():
    t = table(
        Antonius="pieces.'Mare Narbo'.galley = 1; pieces.Italia = { Caesar = 1, infantry = 1 }",
        Marcus="pieces.Italia.infantry = 1",
    )
    t.attack().roll("----", "I--")
    assert t.asked == ("Antonius", "flee")
    assert t.options == {*MINOR.split(", "), *KEY_PROVINCES} - {"Italia"}


def test_c2_4_a_fleet_can_reach_all_18_sea_zones():
    t = table(Antonius="pieces.'Oceanus Britannicus'.galley = 1")
    t.say("Antonius", "naval action", "Oceanus Britannicus")
    assert t.options == {"Oceanus Atlanticus", *[f"Mare {name}" for name in MARIA.split(", ")]}


@pytest.mark.parametrize(
    ("province", "neighbours"),
    [
        ("Italia", {"Dalmatia", "Narbonensis", "Neapolis", "Noricum", "Pannonia", "Raetia"}),
        ("Egyptus", {"Arabia Petraea", "Cyrenaica", "Palestina"}),
        ("Mesopotamia", {"Armenia", "Syria"}),
        ("Achaia", {"Macedonia"}),
    ],
)
def test_c2_5_a_border_holds_both_ways_and_only_where_listed(province, neighbours):
    army = f"pieces.{province}.infantry = 1"
    t = table(Antonius=army, Marcus=army).attack(province).roll("---", "---")
    assert t.options == {"fight on", *neighbours}


@pytest.mark.parametrize(
    "island", ["Britannia", "Baleares", "Corsica", "Sardinia", "Creta", "Cyprus"]
)
def test_c2_5_an_island_has_no_land_border(island):
    assert table(Antonius=f"pieces.{island}.general = 1").refused_by("move") == "C7.2"


STRAITS = [
    ("Neapolis", "Sicilia", "Mare Tyrrhenum"),
    ("Thracia", "Asia", "Mare Pontus Euxinus"),
    ("Asia", "Thracia", "Mare Pontus Euxinus"),
    ("Baetica", "Tingitana", "Mare Hispalis"),
]


@pytest.mark.parametrize(("here", "there", "gate"), STRAITS)
def test_c2_6_only_an_enemy_galley_in_the_gate_closes_a_strait(here, there, gate):
    army, galley = f"pieces.{here}.infantry = 1", f"pieces.'{gate}'.galley = 1"
    t = table(Antonius=army, Marcus=f"{army}; {galley}").attack(here).roll("---", "---")
    assert t.refusal(there) == f"C2.6 An enemy galley closes the strait from {here} to {there}."
    t = table(Antonius=army, Marcus=f"{army}; pieces.'Mare Epirus'.galley = 1", Caius=galley)
    t.attack(here).roll("---", "---").say("Antonius", there)
    assert t.Antonius.pieces == {there: {"infantry": 1}}


def test_c2_6_a_move_crosses_an_open_strait_but_not_a_closed_one():
    general = "pieces.Italia.general = 1"
    t = table(Antonius=general).say("Antonius", "move", "Italia", "Sicilia")
    assert t.Antonius.pieces == {"Sicilia": {"general": 1}}
    t = table(Antonius=general, Marcus="pieces.'Mare Tyrrhenum'.galley = 1")
    assert t.say("Antonius", "move", "Italia").refused_by("Sicilia") == "C2.6"
