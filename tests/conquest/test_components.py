"""Chapter 1: pieces, money, dice and secrets."""

from collections import Counter

import pytest

from tests.conquest.table import fresh_table, table
from tests.table import log_of

HOME = "markers.Italia = 1"


@pytest.mark.parametrize(
    ("piece", "left"),
    [("general", 80), ("infantry", 95), ("cavalry", 90), ("catapult", 85), ("city", 70)],
)
def test_c1_1_a_piece_costs_its_price(piece, left):
    t = table(Antonius=f"talents = 100; {HOME}").say("Antonius", "recruit", "Italia", {piece: 1})
    assert t.Antonius.talents == left


def test_c1_1_a_player_has_only_so_many_pieces_and_no_caesar_is_for_sale():
    t = table(Antonius=f"talents = 1000; {HOME}").say("Antonius", "recruit", "Italia")
    limits = {"general": 4, "infantry": 20, "cavalry": 10, "catapult": 6, "galley": 8, "city": 1}
    assert t.limits == limits
    assert t.refusal({"Caesar": 1}) == "C1.1 'Caesar' is not for sale."


def test_c1_2_nobody_buys_more_than_his_stock():
    t = table(
        Antonius=f"talents = 100; {HOME}; pieces.Asia.catapult = 3; pieces.Dacia.catapult = 2"
    )
    t.say("Antonius", "recruit", "Italia")
    assert t.refusal({"catapult": 2}) == "C1.2 Your stock of catapult is down to 1."


def test_c1_2_the_cities_are_one_stock_for_all():
    t = table(
        settings={"pieces.city.limit": 1},
        Antonius=f"talents = 100; {HOME}",
        Marcus="cities = ['Asia']",
    )
    t.say("Antonius", "recruit", "Italia")
    assert t.refusal({"city": 1}) == "C1.2 All the cities are built."


def test_c1_2_a_lost_piece_can_be_bought_again():
    t = table(
        Antonius=f"talents = 100; {HOME}; pieces.Italia.catapult = 6",
        Marcus="pieces.Italia.infantry = 1",
    )
    t.attack().roll("K--", "I--").say("Antonius", "recruit", "Italia")
    assert t.limits["catapult"] == 1


def test_c1_2_a_gain_is_cut_to_the_stock():
    t = table(Antonius="cards = ['Veterans']; pieces.Asia = { general = 1, infantry = 19 }")
    t.say("Antonius", "use a card", "Veterans")
    assert t.Antonius.pieces == {"Asia": {"general": 1, "infantry": 20}}


def test_c1_3_nobody_spends_more_than_he_has():
    t = table(Antonius=f"talents = 20; {HOME}").say("Antonius", "recruit", "Italia")
    assert t.refusal({"cavalry": 3}) == "C1.3 You cannot afford 3 cavalry."
    assert t.refusal({"city": 1}) == "C1.3 You cannot afford a city."
    assert t.refusal({"cavalry": 2, "infantry": 1}) == "C6.3 That costs 25, and you have 20."
    assert t.say("Antonius", {"cavalry": 2}).Antonius.talents == 0


def test_c1_3_vp_can_fall_below_zero():
    assert table(step="chaos penalty", Antonius="vp = 5; chaos = 1").Antonius.vp == -5


def test_c1_4_infantry_comes_up_twice_as_often_as_any_other_face():
    army = "pieces.Italia.infantry = 1"
    t = table(settings={"base_dice": 900}, seed=1, Antonius=army, Marcus=army).attack()
    rolls = [line.split(": ")[1].split(" for ")[0] for line in t.log if line.endswith("1 hit.")]
    faces = Counter(", ".join(rolls).split(", "))
    sixths = {face: round(number / 300) for face, number in faces.items()}
    assert sixths == {"infantry": 2, "cavalry": 1, "catapult": 1, "galley": 1, "blank": 1}


@pytest.mark.parametrize(
    ("senator", "votes"), [("I", "1 vote"), ("II", "2 votes"), ("III", "3 votes")]
)
def test_c1_5_a_senator_carries_his_votes(senator, votes):
    t = table(Antonius="senators = [1, 2, 3]")
    t.say("Antonius", "call a vote", "Triumph", "Antonius", {senator: 1})
    assert f"Antonius has {votes}." in t.log


def test_c1_5_the_deck_holds_14_12_and_10_senators():
    assert Counter(table().game.state.senator_deck) == {"I": 14, "II": 12, "III": 10}


def shown(t, seat, label):
    return {i.seat: i.value for i in t.game.scene(seat) if getattr(i, "label", "") == label}


def test_c1_6_only_its_owner_sees_a_chaos_total():
    t = table(Antonius="chaos = 17", Marcus="chaos = 9")
    assert shown(t, 0, "Chaos") == {0: "17", 1: "?"}
    assert shown(t, None, "Chaos") == {0: "?", 1: "?"}


def test_c1_6_the_log_gives_each_change_of_chaos_but_no_total():
    t = table(round=4, turn="Marcus", Antonius="chaos = 77", Marcus="chaos = 83; cards = ['Games']")
    t.say("Marcus", "levy taxes", 20, "use a card", "Games", "pass", "end turn")
    assert {"Marcus gains 4 chaos.", "Marcus sheds 5 chaos."} <= set(t.log)
    assert "Marcus has the most chaos and loses 10 VP." in t.log
    assert not [line for line in t.log for total in ("77", "83", "87", "82") if total in line]


def test_c1_6_only_the_buyer_learns_which_senator_he_drew():
    t = fresh_table(2, seed=1)
    while t.asked[1] != "action":
        t.game.answer(t.game.question().assemble(first_steps(t.game.question())))
    buyer, seat = t.asked[0], t.game.asked[0]
    t.say(buyer, "buy senators", 1)
    assert log_of(t.game, seat)[-1].startswith(f"{buyer} draws senator I")
    assert log_of(t.game, 1 - seat)[-1] == t.log[-1] == f"{buyer} buys 1 senator for 10 talents."
    hands = [item for item in t.game.scene(1 - seat) if getattr(item, "icon", "") == "senator"]
    assert {card.seat for card in hands} == {1 - seat}


def first_steps(question):
    taken = []
    while steps := question.steps(taken):
        taken.append(steps[0])
    return taken


def test_c1_6_a_preview_does_not_show_who_has_the_most_chaos():
    t = table(round=4, turn="Marcus", actions=0, season=4, Antonius="chaos = 9")
    game, events = t.game.tried("end turn", 1)
    assert (game, {event.clause for event in events}) == (None, {"C11.1"})
