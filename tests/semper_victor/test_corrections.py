"""A host's corrections, and forecasts against chances worked out by hand."""

import pytest

from tests.correcting import chances, corrected, number, piece, refusal
from tests.semper_victor.table import C, F, field, table


def test_a_marker_that_is_put_on_the_map_scores_until_it_is_taken_off():
    t = table("E", until="F")
    marked = corrected(t, piece("", "Heresy marker", to="Antiochia"))
    assert "Only one marker" in refusal(marked, piece("", "Heresy marker", to="Sirmium"))
    cleared = corrected(marked, piece("", "Heresy marker", origin="Antiochia"))
    assert marked.until().told("3 PV for Heresy in Antiochia")
    assert not cleared.until().told("for Heresy")


def test_a_leader_who_is_moved_acts_from_there():
    t = field("Thr3: CO 2")
    t = corrected(t, piece(F, "leader Ursicinus", origin="Antiochia", to="Serdica"))
    assert t.where("Ursicinus") == "Moe2"
    assert "he is in Serdica" in refusal(t, piece(F, "leader Ursicinus", to="Sirmium"))


def test_enemies_cannot_be_left_together_in_the_field():
    t = field("Pan1: CO 2")
    zone = next(zone for zone, c in t.game.state.counters() if c.pf and c.seat == 0)
    assert zone in refusal(t, piece(C, "Comitatenses", to=zone))


def test_the_host_changes_the_size_of_a_hand_but_not_its_cards():
    t = table("E", "hand Ruse")
    assert len(corrected(t, number(F, "drawn stratagems in hand", 3)).Flavia.hand) == 3
    assert "drawn Plot" in refusal(t, number(F, "drawn Plot", 1))
    assert corrected(t, number(F, "drawn Plot", 1), secrets=True).Flavia.hand == ["Plot", "Ruse"]


@pytest.mark.parametrize(
    ("card", "aim", "success", "share"),
    [
        ("Plot", "Decentius", "Decentius dies", 0.3),
        ("Diplomacy", "Persae", "The Persae make peace", 0.7),
    ],
)
def test_the_odds_of_an_intrigue_are_those_of_its_d10(card, aim, success, share):
    # The die is read from 0 to 9: a plot needs 7 or more, and the envoys 3.
    t = table("C", f"hand {card}").roll(9).do(card, aim)
    _, shares = chances(t)
    assert shares["Result"] == pytest.approx({success: share, "It fails": 1 - share}, abs=0.06)
