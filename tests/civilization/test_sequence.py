"""17 to 20, and the end of the turn and of the game."""

import pytest

from tests.civilization.table import A, E, M, S, recorded, table

THREE = "cities Sparta, Argos, Pylos"
EIGHT = "cities Athens, Megara, Thebes, Delphi, Chalcis, Karystos, Melos, Lamia"
HOMES = {A: "Athens 1", M: "Knossos 1"}


def test_17_1_the_phases_come_in_order():
    t = recorded(
        "tax",
        "succession",
        Spartans="Helos 6, Elis 4, Olympia 6, Messenia 2; cities Sparta; treasury 20;"
        "has Politics, Monarchy; hand Clay 8, Oil 1",
        Athenians="Athens 1, Elis 1; hand Fish 3",
        Minoans="Knossos 1",
    )
    t.finish("build").say(S, "Olympia 1").finish()
    clauses = [event.clause for event in t.game.events(None)]
    wanted = [
        "18.1",
        "19.1",
        "20.1",
        "22.1",
        "23.21",
        "24.1",
        "24.5",
        "25.1",
        "26.2",
        "29.51",
        "29.6",
    ]
    assert [clause for clause in dict.fromkeys(clauses) if clause in wanted] == wanted
    topics = list(dict.fromkeys(entry.topic for entry in t.game.journal[1:]))
    assert topics == ["tax", "move", "build", "cards", "trade", "ability", "advances", "discard"]


def test_17_1_one_turn_follows_another():
    t = table("succession", None, turn=3, Spartans="Sparta 1", **HOMES)
    assert (t.turn, t.phase, t.Spartans.space, t.at("Sparta")) == (4, "Movement", 1, "Spartans 2")


def test_18_1_tax_is_two_a_city_and_nobody_is_asked():
    t = table("tax", Spartans=f"{THREE}; treasury 1")
    assert (t.over, t.Spartans.treasury, t.Spartans.stock) == (True, 7, 48)


@pytest.mark.parametrize(
    ("advances", "rates"),
    [("Coinage", {1, 2, 3}), ("Monarchy", {2, 3}), ("Coinage, Monarchy", {1, 2, 3, 4})],
)
def test_18_1_advances_widen_the_rate(advances, rates):
    t = table("tax", Spartans=f"{THREE}; has {advances}")
    assert (t.options, t.refused_by(5)) == (rates, "18.1")
    assert t.say(S, 3).Spartans.treasury == 9


def test_18_1_all_set_their_rates_at_once_and_may_cause_a_revolt():
    t = table(
        "tax", Spartans=f"{THREE}; has Monarchy; stock 6", Athenians="cities Athens; has Coinage"
    )
    assert t.all_asked == {S, A}
    assert t.say(S, 3).say(A, 1).asked == (M, "annex")


@pytest.mark.parametrize(("stock", "revolts"), [(6, 0), (5, 1), (4, 1), (3, 2), (0, 3)])
def test_18_2_each_city_that_is_not_paid_for_in_full_revolts(stock, revolts):
    t = table("tax", Spartans=f"{THREE}; stock {stock}", Minoans="Ida 1").finish()
    assert (t.Spartans.stock, len(t.Athenians.cities)) == (0, revolts)


def test_18_2_no_city_of_a_democracy_revolts():
    t = table("tax", Spartans=f"{THREE}; stock 1; has Democracy")
    assert (t.over, t.Spartans.treasury, len(t.Spartans.cities)) == (True, 55, 3)


def test_18_3_the_beneficiary_is_found_after_all_have_paid_and_owes_no_tax():
    # Before tax the Minoans have 95 in stock and the Athenians 94.
    t = table("tax", Spartans=f"{THREE}; stock 4", Minoans="cities Knossos", Athenians="stock 49")
    t.say(A, "Argos 1")
    assert (t.Athenians.cities, t.Athenians.stock) == (["Argos"], 49)


def test_18_3_the_victim_breaks_a_tie():
    t = table("tax", Spartans=f"{THREE}; stock 4")
    assert (t.asked, t.options) == ((S, "beneficiary"), {A, M})
    assert t.say(S, A).asked == (A, "annex")


@pytest.mark.parametrize(("rival", "annexed"), [(0, 0), (1, 1)])
def test_18_3_nothing_happens_unless_somebody_has_more_in_stock(rival, annexed):
    # The victim is left with eight cities in stock: 40 points.
    t = table(
        "tax",
        Spartans="cities Sparta; stock 0",
        Athenians=f"cities Athens; stock {2 + rival}",
        Minoans="cities Knossos; stock 2",
    )
    assert len(t.Spartans.cities) == 1 - annexed


def test_18_3_the_next_player_goes_on_and_what_nobody_can_take_is_destroyed():
    minoans = "cities Knossos, Kydonia, Phaistos, Zakros, Thera, Karpathos, Rhodes, Chios; stock 50"
    t = table("tax", Spartans=f"{THREE}; stock 0", Athenians=EIGHT, Minoans=minoans)
    t.say(A, "Pylos 1").say(M, "Argos 1")
    assert [t.at(a) for a in ("Pylos", "Argos", "Sparta")] == ["Athenians city", "Minoans city", ""]


def test_19_1_one_token_grows_by_one_and_more_by_two_whatever_the_limit():
    t = table("expansion", Spartans="Thera 1, Pylos 2, Messenia 5; cities Argos", **HOMES)
    assert (t.over, t.Spartans.tokens) == (True, {"Thera": 2, "Pylos": 4, "Messenia": 7})


def test_19_1_a_short_stock_must_all_be_placed():
    t = table("expansion", Spartans="Thera 1, Pylos 2, Elis 2; stock 3", **HOMES)
    assert [t.refused_by(wrong) for wrong in ("Pylos 2", "Thera 2, Elis 1")] == ["19.1"] * 2
    assert t.say(S, "Thera 1, Elis 2").Spartans.tokens == {"Thera": 2, "Pylos": 2, "Elis": 4}


def test_19_1_with_no_stock_nothing_grows_and_nobody_is_asked():
    t = table("expansion", Spartans="Pylos 2, Elis 2; stock 0", **HOMES)
    assert (t.over, t.Spartans.population) == (True, 4)


@pytest.mark.parametrize(("treasury", "left"), [(3, 3), (55, 54)])
def test_19_2_a_nation_with_no_unit_starts_again(treasury, left):
    t = table("expansion", Spartans=f"treasury {treasury}", **HOMES)
    assert [t.refused_by(area) for area in ("Athens", "Kythera", "Cretan Sea")] == ["19.2"] * 3
    assert (t.say(S, "Troy").Spartans.tokens, t.Spartans.treasury) == ({"Troy": 1}, left)


def test_19_2_a_lone_city_is_a_unit():
    assert table("expansion", Spartans="cities Sparta", **HOMES).over


def test_20_1_most_tokens_move_first_and_the_military_last():
    t = table(
        "movement",
        Spartans="Sparta 3",
        Athenians="Athens 2; cities Megara",
        Minoans="Knossos 4; has Military",
        Epirotes="Dodona 9; has Military",
    )
    assert t.order == (S, A, E, M)


def test_20_1_the_order_is_not_changed_by_what_ships_cost():
    t = table("movement", Spartans="Helos 4", Athenians="Athens 3", Minoans="Knossos 2")
    t.say(S, "build a ship", "build a ship", "done")
    assert (t.Spartans.population, t.order, t.asked) == (0, (S, A, M), (A, "move"))


def test_29_2_conflict_surplus_and_support_are_checked_again():
    t = table(
        "second check",
        Spartans="Helos 6; cities Sparta, Argos; new Pylos",
        Athenians="Argos 1, Elis 3",
        barbarians="Elis 2",
    )
    assert (t.at("Argos"), t.at("Elis")) == ("Spartans city", "Athenians 3, barbarians 1")
    assert t.Spartans.tokens == {"Helos": 4, "Pylos": 2}


@pytest.mark.parametrize(
    ("holdings", "space"),
    [("space 3", 4), ("space 4", 4), ("space 5", 4), ("space 5; cities Argos", 5)],
)
def test_29_6_with_no_city_a_marker_goes_back_but_not_in_the_stone_age(holdings, space):
    assert table("succession", Spartans=holdings).Spartans.space == space


def test_30_1_the_game_ends_when_a_marker_reaches_space_16():
    great = f"Helos 4; {THREE}, Tegea, Corinth; has Library, Democracy, Mining"
    assert not table("succession", None, Spartans=f"{great}; space 14", **HOMES).over
    t = table("succession", None, Spartans=f"{great}; space 15", **HOMES)
    assert (t.over, t.winners, t.Minoans.space) == (True, [S], 1)


@pytest.mark.parametrize(("turn", "over"), [(39, False), (40, True)])
def test_30_1_or_after_turn_40(turn, over):
    assert table("succession", None, turn=turn, Spartans="Sparta 1", **HOMES).over == over


def test_31_1_most_points_win_even_from_behind_on_the_ast():
    t = table(
        "succession",
        None,
        turn=40,
        Spartans="space 2; cities Sparta, Argos; has Coinage, Literacy, Calendar, Library",
        Minoans="space 3",
    )
    assert (t.each("score"), t.winners) == ([15 + 2 + 1 + 2 + 2 + 3, 5, 20], [S])


@pytest.mark.parametrize(
    ("winner", "loser", "decider"),
    [
        ("space 1", "has Library, Law", "the space on the AST"),
        ("has Library", "has Law, Music", "advances worth 3"),
        ("has Literacy", "has Coinage, Music", "advances worth 2"),
        ("has Music", "has Empiricism", "the cost of the advances"),
        ("has Sculpture", "has Mysticism; credits science 5, crafts 5", "the largest credit"),
        ("has Empiricism", "has Masonry", "all credits"),
        ("Elis 2", "Ida 1", "tokens on the board"),
    ],
)
def test_31_2_ties_are_broken_in_order(winner, loser, decider):
    t = table("succession", None, turn=40, Spartans=winner, Minoans=loser)
    assert t.Spartans.score == t.Minoans.score
    assert t.winners == [S]
    assert t.told(f"broken by {decider}.")


def test_31_2_the_last_tie_goes_by_ast_order():
    assert table("succession", None, turn=40).ranking == (M, A, S)
