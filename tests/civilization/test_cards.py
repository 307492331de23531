"""25 and 29.5: drawing, buying, discarding and restacking trade cards."""

import pytest

from tests.civilization.table import DICE, A, M, S, table

ALL_OF_STACK_9 = "hand Gold 5, Ivory 4; holds Piracy, Regression"


def stacks_of(t, name):
    stack_of = t.game.rules.stack_of
    return sorted(stack_of[card] for card, n in getattr(t, name).hand.items() for _ in range(n))


def test_25_1_a_player_draws_from_as_many_stacks_as_he_has_cities():
    t = table("trade cards", seed=1, Spartans="cities Sparta, Argos, Pylos", Minoans="cities Thera")
    assert [stacks_of(t, name) for name in (S, A, M)] == [[1, 2, 3], [], [1]]


def test_25_1_the_fewest_cities_draw_first_and_an_empty_stack_gives_nothing():
    t = table(
        "trade cards",
        seed=1,
        Spartans="cities Sparta",
        Athenians="hand Clay 9, Ochre 8",
        Minoans="cities Knossos, Thera",
    )
    assert (t.Spartans.hand, stacks_of(t, M)) == ({"Ochre": 1}, [2])


def test_25_2_anybody_may_buy_cards_of_stack_9_for_18():
    assert table("trade cards", Spartans="treasury 17").over
    t = table("trade cards", seed=1, Spartans="treasury 40")
    assert [t.refused_by(wrong) for wrong in ("stack 9 3", "stack 3 1")] == ["25.2"] * 2
    t.say(S, "stack 9 2")
    assert (stacks_of(t, S), t.Spartans.treasury, t.Spartans.stock) == ([9, 9], 4, 51)


@pytest.mark.parametrize(
    ("advance", "stack", "price"), [("Rhetoric", 3, 6), ("Cartography", 7, 14), ("Mining", 8, 16)]
)
def test_25_2_an_advance_sells_one_card_of_its_stack(advance, stack, price):
    assert table("trade cards", Spartans=f"treasury {price - 1}; has {advance}").over
    t = table("trade cards", seed=1, Spartans=f"treasury 40; has {advance}")
    assert t.refused_by(f"stack {stack} 2") == "25.2"
    t.say(S, f"stack {stack} 1")
    assert (stacks_of(t, S), t.Spartans.treasury) == ([stack], 40 - price)


def test_25_2_the_orders_together_must_be_within_the_treasury():
    t = table("trade cards", Spartans="treasury 23; has Rhetoric")
    assert t.refusal("stack 3 1, stack 9 1") == "25.2 That costs 24, and you have 23."


def test_25_2_an_empty_stack_sells_nothing():
    assert table("trade cards", Spartans="treasury 40", Athenians=ALL_OF_STACK_9).over


def test_25_2_all_order_at_once_and_an_order_that_is_not_filled_costs_nothing():
    nearly_all = ALL_OF_STACK_9.replace("Gold 5", "Gold 4")
    rich = "treasury 18"
    t = table(
        "trade cards", seed=1, Spartans=rich, Athenians=nearly_all, Minoans=f"{rich}; cities Thera"
    )
    t.say(M, "stack 9 1").say(S, "stack 9 1")
    assert (t.Spartans.hand, stacks_of(t, M), t.Minoans.treasury) == ({"Gold": 1}, [1], 18)
    assert t.told("Stack 9 is empty")


@pytest.mark.parametrize(
    ("advances", "kept"),
    [("", 8), ("Trade Routes", 9), ("Diaspora", 7), ("Trade Routes, Diaspora", 8)],
)
def test_29_51_the_hand_limit(advances, kept):
    assert table("hand limit", Spartans=f"hand Clay {kept}; has {advances}").over
    t = table("hand limit", Spartans=f"hand Clay 9, Oil 2; has {advances}")
    assert t.refused_by({"Clay": 10 - kept}) == "29.51"
    assert sum(t.finish().Spartans.hand.values()) == kept


@pytest.mark.parametrize(("stock", "most"), [(55, 10), (3, 3)])
def test_29_51_trade_routes_turn_discards_into_treasury(stock, most):
    t = table("hand limit", Spartans=f"hand Clay 9, Oil 2; has Trade Routes; stock {stock}")
    assert max(t.say(S, "Clay 1, Oil 1").options) == most
    assert t.say(S, most).Spartans.stock == stock - most


def test_29_52_cards_go_back_under_their_stacks_with_the_non_tradable_calamity_last():
    t = table(
        "calamities",
        "hand limit",
        Spartans="holds Volcano or Earthquake, Treachery; hand Iron 5",
        Athenians="hand Papyrus 7, Iron 3",
    )
    t.say(S, "Urbanism", "done").say(A, "done").say(A, "Papyrus 2")
    assert t.game.state.stacks[1] == (
        ("Papyrus",),
        ("Iron",) * 5 + ("Papyrus",) * 2 + ("Treachery",),
        ("Volcano or Earthquake",),
    )


def test_29_52_what_was_put_under_is_drawn_only_after_the_rest():
    homes = {A: "Athens 1; hand Clay 8", M: "Knossos 1; hand Ochre 8"}
    t = table(
        "advances", None, Spartans="Helos 2; cities Sparta; hand Clay 1; treasury 49", **homes
    )
    t.say(S, "Urbanism", "done")
    while t.asked != DICE:
        t.say(t.asked[0], {} if t.asked[1] == "cards" else "done")
    assert t.options == {"Ochre"}
