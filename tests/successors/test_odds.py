"""Forecasts, against chances worked out by hand."""

import pytest

from tests.correcting import chances
from tests.successors.table import battle, event, table


def test_infantry_against_a_levy_on_an_island():
    # A round is won 5 times in 12, lost once, drawn once, and else fought again.
    title, shares = chances(battle(Red="Crete: I", Green="Crete: L"))
    assert title == "Battle in Crete: Red against Green"
    winners = {"Red": 5 / 7, "Green": 1 / 7, "Neither side": 1 / 7}
    assert shares["Winner"] == pytest.approx(winners, abs=0.06)
    assert shares["Losses of Red"] == pytest.approx({"0 units": 5 / 7, "1 unit": 2 / 7}, abs=0.06)


def test_each_fleet_in_a_lost_port_escapes_one_time_in_three():
    t = table(Red="Syria: I", Green="Phoenicia: 2F").march("Syria", "Phoenicia").say("Red", "done")
    title, shares = chances(t)
    assert title == "Fleets in the lost port of Phoenicia"
    losses = {"0 fleets": 1 / 9, "1 fleet": 4 / 9, "2 fleets": 4 / 9}
    assert shares["Losses of Green"] == pytest.approx(losses, abs=0.06)


def test_a_revolt_tells_the_fate_of_a_leader():
    title, shares = chances(event("ODD 14", Red="Egypt: * L; Syria: I"), 60)
    assert title == "Revolt in Egypt"
    assert shares["Leader of Red"].keys() == {"Free", "Captured"}
    assert shares["Leader of Red"]["Captured"] <= shares["Losses of Red"]["1 unit"]
