"""Chapter 6: the actions that have no chapter of their own."""

import pytest

from tests.conquest.table import table

CAMP = "pieces.Asia = { general = 1, infantry = 1 }"
MARCUS_MARKER = "marker of seat 1"


def everything_at_hand():
    return table(
        Antonius=f"talents = 200; senators = [1, 1]; markers.Asia = 1; {CAMP};"
        "pieces.'Mare Narbo'.galley = 1",
        Marcus="pieces.Asia.infantry = 3",
        tokens={"Asia": 2},
        display=["Games", "Temple"],
    )


def test_c6_1_there_are_ten_actions():
    assert everything_at_hand().options - {"give money"} == {
        *("take a card", "recruit", "buy influence", "levy taxes", "move"),
        *("land battle", "naval action", "buy senators", "call a vote", "pass"),
    }


@pytest.mark.parametrize(
    "answers",
    [
        ("take a card", "Games"),
        ("recruit", "Asia", {"infantry": 1}),
        ("levy taxes", 5),
        ("call a vote", "Triumph", "Antonius", {"I": 1}),
    ],
)
def test_c6_1_four_actions_are_allowed_once_a_turn(answers):
    t = everything_at_hand().say("Antonius", *answers)
    assert t.refusal(answers[0]) == "C6.1 You may do that only once in a turn."
    t.say("Antonius", "pass", "end turn").pass_turn("Marcus")
    assert answers[0] in t.options


@pytest.mark.parametrize(
    ("answers", "draws"),
    [
        (("buy influence", "Asia", {"token": 1}), ()),
        (("move", "Asia", "Galatia", {"general": 1}), ()),
        (("naval action", "Mare Narbo", "Mare Epirus"), ()),
        (("buy senators", 1), ("I",)),
        (("pass",), ()),
    ],
)
def test_c6_1_the_other_actions_can_be_repeated(answers, draws):
    t = everything_at_hand().say("Antonius", *answers).draw(*draws)
    assert (answers[0] in t.options, t.actions) == (True, 1)


def test_c6_1_a_second_battle_can_be_fought():
    armies = "pieces.Asia.infantry = 1; pieces.Italia.infantry = 1"
    t = table(Antonius=armies, Marcus=armies).attack("Asia").roll("I--", "---")
    assert t.attack("Italia").roll("I--", "---").Marcus.chaos == 4


def test_c6_2_a_card_is_paid_for_and_not_replaced():
    t = table(Antonius="talents = 25", display=["Games", "Games", "Temple"])
    t.say("Antonius", "take a card", "Games")
    assert (t.Antonius.talents, t.Antonius.cards, t.display) == (5, ["Games"], ["Games", "Temple"])


def test_c6_2_a_card_must_be_on_display_and_affordable():
    assert table(Antonius="talents = 10", display=["Games"]).refused_by("take a card") == "C6.2"
    t = table(Antonius="talents = 15", display=["Games", "Temple"]).say("Antonius", "take a card")
    assert t.refusal("Games") == "C1.3 Games costs 20 talents."
    assert t.refusal("Orator") == "C6.2 Orator is not in the display."


@pytest.mark.parametrize("bought", [{"infantry": 1}, {"general": 1, "infantry": 6, "cavalry": 2}])
def test_c6_3_recruiting_gives_two_chaos_whatever_is_bought(bought):
    t = table(Antonius="talents = 70; markers.Asia = 1").say("Antonius", "recruit", "Asia", bought)
    assert (t.Antonius.pieces, t.Antonius.chaos) == ({"Asia": bought}, 2)


def test_c6_3_recruits_need_a_marker_or_the_caesar_and_ignore_enemies():
    t = table(
        Antonius=f"talents = 5; markers.Italia = 1; pieces.Dacia.Caesar = 1; {CAMP}",
        Marcus="pieces.Italia.infantry = 5",
    )
    assert t.say("Antonius", "recruit").options == {"Italia", "Dacia"}
    assert t.refusal("Asia") == "C6.3 To recruit in Asia you need a marker or your Caesar there."


def test_c6_3_something_must_be_bought():
    assert table(Antonius="markers.Asia = 1").refused_by("recruit") == "C6.3"
    t = table(Antonius="talents = 5; markers.Asia = 1").say("Antonius", "recruit", "Asia")
    assert t.refused_by({}) == "C6.3"


def test_c6_3_a_province_where_nothing_can_be_placed_is_refused_for_that():
    t = table(
        Antonius="talents = 15; markers = { Asia = 1, Mesopotamia = 1 };"
        "pieces.Asia = { infantry = 20, cavalry = 10, catapult = 6 }"
    )
    refusal = t.say("Antonius", "recruit").refusal("Mesopotamia")
    assert refusal == "C6.3 There is nothing that you can afford and place in Mesopotamia."


def test_c6_3_galleys_are_launched_in_one_zone_by_the_province():
    t = table(Antonius="talents = 40; markers.Achaia = 1")
    t.say("Antonius", "recruit", "Achaia", {"galley": 2, "infantry": 1})
    assert t.options == {"Mare Aegaeum", "Mare Epirus"}
    assert t.refusal("Mare Narbo").startswith("C6.3 Mare Narbo is not a sea zone that touches")
    t.say("Antonius", "Mare Epirus")
    assert t.Antonius.pieces == {"Achaia": {"infantry": 1}, "Mare Epirus": {"galley": 2}}
    assert t.Antonius.talents == 5


def test_c6_3_an_inland_province_builds_no_galleys():
    t = table(Antonius="talents = 40; markers.Mesopotamia = 1").say(
        "Antonius", "recruit", "Mesopotamia"
    )
    assert t.refusal({"galley": 1}) == "C6.3 Mesopotamia has no coast."


def test_c6_4_one_city_is_built_by_recruiting():
    t = table(Antonius="talents = 60; markers.Asia = 1").say("Antonius", "recruit", "Asia")
    assert t.refusal({"city": 2}) == "C6.4 A province holds only one city."
    t.say("Antonius", {"city": 1})
    assert (t.Antonius.cities, t.Antonius.pieces, t.Antonius.chaos) == (["Asia"], {}, 2)


def test_c6_4_a_city_needs_a_marker_and_an_empty_site():
    t = table(Antonius="talents = 60; pieces.Asia.Caesar = 1").say("Antonius", "recruit", "Asia")
    assert t.refusal({"city": 1}) == "C6.4 A city needs your marker in its province."
    t = table(Antonius="talents = 60; markers.Asia = 1", Marcus="cities = ['Asia']")
    assert t.say("Antonius", "recruit", "Asia").refused_by({"city": 1}) == "C6.4"


def test_c6_5_tokens_become_markers_even_among_enemies():
    t = table(Antonius=f"talents = 45; {CAMP}", Marcus=CAMP, tokens={"Asia": 3})
    t.say("Antonius", "buy influence", "Asia")
    assert t.refusal({"token": 4}) == "C6.5 Asia has only 3 to be had."
    t.say("Antonius", {"token": 2})
    assert (t.Antonius.markers, t.Antonius.talents, t.tokens) == ({"Asia": 2}, 25, {"Asia": 1})
    assert t.game.state.bag.count("Asia") == 4


@pytest.mark.parametrize("piece", ["general", "infantry"])
def test_c6_5_influence_needs_both_an_officer_and_a_unit(piece):
    t = table(
        Antonius=f"talents = 10; pieces.Italia.{piece} = 1;"
        "pieces.Asia = { Caesar = 1, catapult = 1 }",
        tokens={"Asia": 1, "Italia": 1},
    )
    assert t.say("Antonius", "buy influence").options == {"Asia"}
    assert t.refusal("Italia") == "C6.5 You need both an officer and a unit in Italia."


def test_c6_5_influence_needs_money_and_something_to_buy():
    poor = table(Antonius=f"talents = 5; {CAMP}", tokens={"Asia": 1})
    assert poor.refused_by("buy influence") == "C1.3"
    assert table(Antonius=f"talents = 50; {CAMP}").refused_by("buy influence") == "C6.5"


def test_c6_6_unguarded_markers_and_cities_are_taken_and_the_bank_is_paid():
    t = table(
        Antonius=f"talents = 50; {CAMP}",
        Marcus="markers.Asia = 3; cities = ['Asia']; pieces.Asia.Caesar = 1",
        Caius="",
        Flavia="pieces.Asia.infantry = 4",
        tokens={"Asia": 1},
    )
    t.say("Antonius", "buy influence", "Asia")
    assert t.refused_by({}) == "C6.5"
    t.say("Antonius", {"token": 1, MARCUS_MARKER: 2, "city": 1})
    assert (t.Antonius.markers, t.Antonius.cities, t.Antonius.talents) == (
        {"Asia": 3},
        ["Asia"],
        10,
    )
    assert (t.Marcus.markers, t.Marcus.cities, t.Marcus.talents) == ({"Asia": 1}, [], 0)


def test_c6_6_one_unit_guards_its_owners_markers_and_city():
    t = table(
        Antonius=f"talents = 50; {CAMP}",
        Marcus="markers.Asia = 3; cities = ['Asia']; pieces.Asia.infantry = 1",
        tokens={"Asia": 1},
    )
    t.say("Antonius", "buy influence", "Asia")
    for thing in MARCUS_MARKER, "city":
        assert t.refusal({thing: 1}) == "C6.6 Marcus has a unit on guard in Asia."


def test_c6_6_a_takeover_beyond_the_purse_is_refused_for_the_money():
    t = table(Antonius=f"talents = 10; {CAMP}", Marcus="markers.Asia = 3")
    t.say("Antonius", "buy influence", "Asia")
    assert t.refusal({MARCUS_MARKER: 2}) == "C1.3 You cannot afford that many."
    assert t.refusal({"city": 1}) == "C6.6 No enemy has that in Asia."
    assert t.refusal({"token": 1}) == "C6.5 Asia has none to be had."


@pytest.mark.parametrize(("asked", "chaos"), [(5, 1), (10, 2), (15, 3), (20, 4), (25, 5)])
def test_c6_7_a_levy_brings_the_sum_and_a_chaos_for_each_five(asked, chaos):
    t = table().say("Antonius", "levy taxes", asked)
    assert (t.Antonius.talents, t.Antonius.chaos) == (asked, chaos)


@pytest.mark.parametrize("asked", [0, 7, 30])
def test_c6_7_no_other_sum_can_be_levied(asked):
    assert table().say("Antonius", "levy taxes").refused_by(asked) == "C6.7"


def test_c6_8_the_number_of_senators_is_chosen_before_the_draw():
    t = table(Antonius="talents = 35").say("Antonius", "buy senators")
    assert t.refusal(3) == "C6.8 An action buys 1 to 2 senators."
    t.say("Antonius", 2).draw("III", "I")
    assert (t.Antonius.senators, t.Antonius.talents) == ([1, 3], 15)


def test_c6_8_senators_must_be_affordable():
    assert table(Antonius="talents = 5").refused_by("buy senators") == "C1.3"
    assert table(Antonius="talents = 10").say("Antonius", "buy senators").refused_by(2) == "C1.3"


def test_c6_8_the_discards_refill_an_empty_deck():
    hoard = f"senators = {[1] * 14 + [2] * 12 + [3] * 9}"
    t = table(Antonius="talents = 20; senators = [3]", Marcus=hoard)
    assert t.refusal("buy senators") == "C1.2 Every senator is in somebody's hand."
    t.say("Antonius", "call a vote", "Triumph", "Antonius").say("Marcus", "abstain")
    assert t.say("Antonius", "buy senators").refused_by(2) == "C1.2"
    assert t.say("Antonius", 1).draw("III").Antonius.senators == [3]


def test_c6_9_a_pass_spends_an_action_and_does_nothing():
    t = table(Antonius="chaos = 9")
    before = t.Antonius
    t.say("Antonius", "pass")
    assert (t.actions, t.Antonius) == (1, before)


def test_c6_10_gifts_are_free_before_and_after_the_actions_and_one_to_each():
    t = table(Antonius="talents = 30", Caius="").say("Antonius", "give money")
    assert t.refused_by("Antonius") == "C6.10"
    t.say("Antonius", "Marcus")
    assert [t.refused_by(gift) for gift in (0, 7, 35)] == ["C6.10"] * 3
    t.say("Antonius", 15, "pass", "pass", "give money", 5)
    assert t.each("talents") == [10, 15, 5]
    assert t.refusal("give money") == "C6.10 You have given to everybody this turn."
    t.say("Antonius", "end turn").pass_turn("Marcus", "Caius")
    assert t.say("Antonius", "give money").options == {"Marcus", "Caius"}


def test_c6_10_a_gift_needs_money():
    assert table().refusal("give money") == "C6.10 You have no talents to give."
    assert "give money" in table(Antonius="talents = 5").options


def test_settings_change_prices_and_chaos():
    t = table(
        settings={
            "pieces.infantry.cost": 15,
            "recruit_chaos": 4,
            "levy_most": 40,
            "talents_per_chaos": 10,
        },
        Antonius="markers.Asia = 1",
    )
    t.say("Antonius", "levy taxes", 40, "recruit", "Asia", {"infantry": 2})
    assert (t.Antonius.talents, t.Antonius.chaos) == (10, 8)


def test_settings_price_tokens_and_takeovers_apart():
    t = table(
        settings={"token_price": 5, "takeover_price": 20},
        Antonius=f"talents = 50; {CAMP}",
        Marcus="markers.Asia = 1",
        tokens={"Asia": 2},
    )
    t.say("Antonius", "buy influence", "Asia", {"token": 2, MARCUS_MARKER: 1})
    assert t.Antonius.talents == 20


def test_settings_can_put_a_token_beyond_the_purse_and_leave_a_takeover_within_it():
    t = table(
        settings={"token_price": 20},
        Antonius=f"talents = 10; {CAMP}",
        Marcus="markers.Asia = 1",
        tokens={"Asia": 2},
    )
    assert t.say("Antonius", "buy influence", "Asia").limits == {MARCUS_MARKER: 1}
