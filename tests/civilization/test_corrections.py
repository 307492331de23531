"""A host's corrections, and forecasts against outcomes worked out by hand."""

from tests.civilization.table import A, S, calamity, table
from tests.correcting import chances, corrected, number, piece, refusal


def moving():
    return table("movement", None, Spartans="Elis 2; cities Argos", Athenians="Pylos 2", seed=1)


def test_tokens_come_from_stock_and_no_further():
    t = moving()
    assert corrected(t, piece(S, "tokens", 3, to="Elis")).Spartans.stock == t.Spartans.stock - 3
    assert "only 55 tokens" in refusal(t, piece(S, "tokens", t.Spartans.stock + 1, to="Elis"))


def test_an_area_has_room_for_one_city():
    t, taken = moving(), piece(A, "cities", to="Argos")
    assert "Argos" in refusal(t, taken)
    assert corrected(t, taken, piece(S, "cities", origin="Argos")).at("Argos") == "Athenians city"


def test_an_advance_can_be_given_and_taken_back():
    t = corrected(moving(), number(S, "Law advance", 1))
    assert t.Spartans.advances == ["Law"]
    assert corrected(t, number(S, "Law advance", 0)).Spartans.advances == []


def test_cards_are_corrected_only_where_secrets_are_open():
    t, oil = moving(), number(S, "Oil cards", 2)
    assert "Oil cards" in refusal(t, oil)
    assert corrected(t, oil, secrets=True).Spartans.hand == {"Oil": 2}


def test_a_calamity_with_no_chance_in_it_has_one_outcome():
    title, shares = chances(calamity("Famine", "Elis 4, Pylos 2; cities Argos, Sparta", seed=1), 20)
    assert title == "Famine strikes Spartans"
    assert shares["Losses of Spartans"] == {"10 unit points": 1}
