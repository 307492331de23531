"""Chapter 10: the Conquest cards."""

from collections import Counter

import pytest

from tests.conquest.table import table

# Name: count, cost.
DECK = {
    "Military Exercise": (4, 20),
    "Naval Exercise": (2, 10),
    "Wheat Trade": (2, 20),
    "Weapons Trade": (2, 10),
    "Forced March": (2, 15),
    "Orator": (2, 10),
    "Temple": (2, 15),
    "Assassin": (4, 15),
    "Games": (4, 20),
    "Veterans": (3, 10),
    "Auxiliaries": (3, 10),
    "Tribute": (3, 0),
    "Patronage": (3, 15),
    "Treachery": (3, 5),
    "Pirates": (1, 5),
}
REGIONS = {
    "Greek Cities": {"Achaia", "Macedonia"},
    "Italian Cities": {"Italia", "Neapolis", "Sicilia"},
    "Western Tribes": {"Hispania", "Narbonensis"},
    "African Princes": {"Numidia", "Egyptus"},
    "Eastern Kings": {"Asia", "Galatia", "Mesopotamia"},
}
DECK |= dict.fromkeys(REGIONS, (1, 5))
MENACES = {
    "Britannia": ("4 infantry and 1 cavalry", 15),
    "Dacia": ("4 infantry and 1 cavalry", 10),
    "Armenia": ("2 infantry and 2 cavalry", 10),
    "Germania": ("5 infantry", 10),
    "Tingitana": ("2 infantry and 1 cavalry", 5),
}
OFFICERS = "pieces.Asia.general = 1; pieces.Italia.Caesar = 1; pieces.Dacia.general = 1"


def using(card, holdings="", **given):
    t = table(Antonius=f"cards = ['{card}']; {holdings}", **given)
    return t.say("Antonius", "use a card", card)


def test_c10_1_the_deck_has_fifty_cards():
    counts = {name: count for name, (count, _) in DECK.items()} | dict.fromkeys(MENACES, 1)
    assert Counter(table().game.state.deck) == counts
    assert sum(counts.values()) == 50


@pytest.mark.parametrize("card", DECK)
def test_c10_1_a_card_costs_its_price(card):
    t = table(Antonius=f"talents = {DECK[card][1]}", display=[card])
    t.say("Antonius", "take a card", card)
    assert (t.Antonius.talents, t.Antonius.cards) == (0, [card])


@pytest.mark.parametrize(("card", "income"), [("Wheat Trade", 15), ("Weapons Trade", 10)])
def test_c10_1_a_trade_adds_to_income(card, income):
    assert table(step="income", Antonius=f"cards = ['{card}']").each("talents") == [income, 0]


def test_c10_1_forced_march_is_a_move_for_no_action():
    assert table(Antonius="cards = ['Forced March']").refused_by("use a card") == "C10.2"
    t = using("Forced March", "pieces.Asia.general = 1", actions=0).say("Antonius", "Asia", "Syria")
    assert (t.Antonius.pieces, t.Antonius.spent) == ({"Syria": {"general": 1}}, ["Forced March"])


@pytest.mark.parametrize(("answer", "votes", "spent"), [("Orator", 4, ["Orator"]), ("keep", 2, [])])
def test_c10_1_an_orator_adds_two_votes_even_out_of_turn(answer, votes, spent):
    t = table(Antonius="senators = [1]", Marcus="senators = [2]; cards = ['Orator']")
    t.say("Antonius", "call a vote", "Triumph", "Antonius").say("Marcus", "Marcus", answer)
    assert f"Marcus has {votes} votes." in t.log
    assert t.Marcus.spent == spent


@pytest.mark.parametrize(
    ("card", "before", "after"), [("Temple", 9, 7), ("Games", 9, 4), ("Games", 3, 0)]
)
def test_c10_1_temple_and_games_shed_chaos(card, before, after):
    assert using(card, f"chaos = {before}").Antonius.chaos == after


def test_c10_1_an_assassin_kills_one_enemy_general_anywhere():
    t = using(
        "Assassin",
        Marcus="pieces.Asia.general = 2; pieces.Italia.Caesar = 1",
        Caius="pieces.Dacia.general = 1; pieces.Asia.general = 1",
        Flavia="pieces.Asia.general = 1",
    )
    for province in "Italia", "Dacia":
        assert t.refusal(province) == f"C10.2 No enemy has a general in {province}."
    assert t.say("Antonius", "Asia").refused_by("Caius") == "C10.2"
    t.say("Antonius", "Marcus")
    assert t.Marcus.pieces == {"Asia": {"general": 1}, "Italia": {"Caesar": 1}}
    assert t.Antonius.cards == []


@pytest.mark.parametrize(
    ("card", "units"), [("Veterans", {"infantry": 3}), ("Auxiliaries", {"cavalry": 2})]
)
def test_c10_1_reinforcements_join_an_officer_without_chaos(card, units):
    t = using(card, OFFICERS)
    assert t.refusal("Syria") == "C10.2 You have no officer in Syria."
    t.say("Antonius", "Dacia")
    assert t.Antonius.pieces["Dacia"] == {"general": 1, **units}
    assert (t.Antonius.chaos, t.Antonius.cards) == (0, [])


def test_c10_1_tribute_brings_fifteen_talents():
    t = using("Tribute")
    assert (t.Antonius.talents, t.Antonius.cards) == (15, [])


def test_c10_1_patronage_puts_a_marker_by_an_officer_in_a_key_province():
    t = using("Patronage", OFFICERS)
    assert t.options == {"Asia", "Italia"}
    assert t.refusal("Dacia") == "C10.2 Dacia is not a key province where you have an officer."
    t.say("Antonius", "Italia")
    assert (t.Antonius.markers, t.Antonius.cards) == ({"Italia": 1}, [])


def test_c10_1_one_treachery_costs_the_other_side_a_die_all_battle():
    army = "pieces.Italia = { general = 1, infantry = 1 }"
    t = table(Antonius=f"{army}; cards = ['Treachery', 'Treachery']", Marcus=army).attack()
    t.say("Antonius", "Treachery").roll("----", "---")
    t.say("Antonius", "fight on").say("Marcus", "fight on")
    assert (t.dice, t.Antonius.cards) == ([4, 3, 4, 3], ["Treachery"])


@pytest.mark.parametrize(
    "card", ["Military Exercise", "Naval Exercise", "Wheat Trade", "Weapons Trade"]
)
def test_c10_2_nobody_takes_a_second_lasting_card_of_one_name(card):
    t = table(Antonius=f"talents = 50; cards = ['{card}', 'Games']", display=[card, "Games"])
    assert t.say("Antonius", "take a card").refusal(card) == f"C10.2 You hold {card} already."
    assert t.say("Antonius", "Games").Antonius.cards == [card, "Games", "Games"]


def test_c10_2_a_card_is_used_as_soon_as_taken_and_for_no_action():
    t = table(display=["Tribute"]).say(
        "Antonius", "take a card", "Tribute", "use a card", "Tribute"
    )
    assert (t.Antonius.talents, t.actions) == (15, 1)


def test_c10_2_a_card_that_cannot_be_used_is_refused_with_its_reason():
    t = using_any(["Temple", "Tribute", "Orator", "Assassin"]).say(
        "Antonius", "Temple", "use a card"
    )
    assert t.refusal("Temple") == "C10.2 You have used Temple this season."
    assert t.refusal("Orator") == "C10.2 Orator is not played on its own."
    assert t.refusal("Assassin") == "C10.2 There is nothing to use Assassin on."
    assert t.refusal("Games") == "C10.2 You do not hold Games."


def using_any(cards):
    return table(Antonius=f"chaos = 9; cards = {cards}").say("Antonius", "use a card")


def test_r27_reinforcements_need_stock_but_games_need_no_chaos():
    t = table(
        Antonius="cards = ['Auxiliaries', 'Games']; pieces.Asia = { general = 1, cavalry = 10 }"
    )
    assert t.say("Antonius", "use a card").options == {"Games"}


def test_r28_each_copy_of_a_multi_use_card_works_once():
    t = using_any(["Temple", "Temple"]).say("Antonius", "Temple", "use a card", "Temple")
    assert (t.Antonius.chaos, t.refused_by("use a card")) == (5, "C10.2")
    t = table(Antonius="senators = [1]; cards = ['Orator', 'Orator']")
    t.say("Antonius", "call a vote", "Triumph", "Antonius", "Orator", "Orator")
    assert "Antonius has 5 votes." in t.log


@pytest.mark.parametrize("card", REGIONS)
def test_c10_3_a_diplomacy_card_adds_a_die_in_its_region_only(card):
    helped = set()
    for province in {"Dacia"}.union(*REGIONS.values()):
        army = f"pieces.{province}.infantry = 1"
        if table(Antonius=f"{army}; cards = ['{card}']", Marcus=army).attack(province).dice == [
            4,
            3,
        ]:
            helped.add(province)
    assert helped == REGIONS[card]


def test_c10_3_pirates_help_a_defending_fleet_too():
    fleet = "pieces.'Mare Amisus'.galley = 1"
    t = table(Antonius=fleet, Marcus=f"{fleet}; cards = ['Pirates']")
    assert t.say("Antonius", "naval action", "Mare Amisus", "Mare Amisus", "Marcus").dice == [3, 4]


def test_c10_4_a_menace_counts_among_the_cards_turned_up():
    t = table(step="new cards").draw("Dacia", "Games", "Armenia", "Temple")
    assert (t.display, t.menaces) == (["Games", "Temple"], ["Dacia", "Armenia"])
    assert "Menace at the Gates: 4 infantry and 1 cavalry in Dacia." in t.log
    assert t.asked == ("Antonius", "alliance A")


def test_c10_4_a_menace_cannot_be_taken_and_does_nothing():
    t = table(display=["Tribute"], menaces=["Dacia"]).say("Antonius", "take a card")
    assert t.refusal("Dacia") == "C10.4 A Menace cannot be taken, only fought."
    t = table(step="income", menaces=["Dacia"], Antonius="vp = 10; pieces.Dacia.infantry = 1")
    assert (t.menaces, t.each("vp"), t.each("chaos")) == (["Dacia"], [10, 0], [0, 0])


@pytest.mark.parametrize("province", MENACES)
def test_c10_4_each_menace_has_its_barbarians_and_its_vp(province):
    barbarians, vp = MENACES[province]
    t = table(
        settings={"base_dice": 6}, Antonius=f"pieces.{province}.infantry = 6", menaces=[province]
    )
    t.attack(province, "barbarians").roll("IIIIII", "---")
    assert f"The barbarians lose {barbarians}." in t.log
    assert t.Antonius.vp == vp
