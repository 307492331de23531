"""Chapter 4: the sequence of play."""

import pytest

from tests.conquest.table import table

MORE_PLAYERS = ["Caius", "Flavia", "Livia", "Titus"]


def test_c4_1_a_turn_is_two_actions():
    t = table()
    assert t.refusal("end turn") == "C4.1 Use your actions first, if only to pass."
    t.say("Antonius", "pass", "pass")
    assert t.refusal("pass") == "C4.1 You have no action left this turn."
    assert t.say("Antonius", "end turn").asked == ("Marcus", "action")


def test_c4_1_a_season_is_four_rounds_in_turn_order():
    t = table(Caius="")
    for number in 1, 2, 3, 4:
        assert (t.season, t.round) == (1, number)
        t.pass_turn("Antonius", "Marcus", "Caius")
    assert t.season == 2


@pytest.mark.parametrize(("season", "over"), [(3, False), (4, True)])
def test_c4_1_the_game_ends_with_the_fourth_season(season, over):
    assert table(season=season, round=4, turn="Marcus").pass_turn("Marcus").game.over is over


def test_c4_2_a_season_runs_in_order():
    t = table(step="new tokens", Antonius="markers.Asia = 1; chaos = 1")
    t.draw(*["Italia"] * 6, *["Games"] * 4).say("Antonius", "Antonius")
    t.pass_turn(*["Antonius", "Marcus"] * 4)
    marks = ["Tokens", "display gains", "auction", "round 4", "collects", "scores", "loses", "end,"]
    places = [next(n for n, line in enumerate(t.log) if mark in line) for mark in marks]
    assert places == sorted(set(places))


@pytest.mark.parametrize(
    ("more", "tokens", "cards"), [(0, 6, 4), (1, 6, 6), (2, 8, 8), (4, 12, 12)]
)
def test_c4_2_tokens_and_cards_go_by_the_number_of_players(more, tokens, cards):
    t = table(step="new tokens", seed=1, **dict.fromkeys(MORE_PLAYERS[:more], ""))
    assert (sum(t.tokens.values()), len(t.display + t.menaces)) == (tokens, cards)


def test_c4_2_unbought_tokens_stay():
    t = table(step="clean up", tokens={"Asia": 2}).draw("Asia", *["Italia"] * 5)
    assert t.tokens == {"Asia": 3, "Italia": 5}


def test_c4_2_a_short_bag_gives_what_it_has():
    t = table(settings={"fewest_tokens": 80}, step="new tokens", seed=1)
    assert (sum(t.tokens.values()), t.asked) == (72, ("Antonius", "alliance A"))


def test_r29_a_short_deck_is_not_refilled_from_the_discards():
    t = table(settings={"cards_per_player": 30}, step="clean up", display=["Games"] * 4, seed=1)
    assert (len(t.display + t.menaces), "Games" in t.display) == (46, False)


def test_settings_change_the_length_of_turn_season_and_game():
    t = table(settings={"seasons": 1, "rounds_per_season": 1, "actions_per_turn": 1})
    t.say("Antonius", "pass", "end turn").say("Marcus", "pass", "end turn")
    assert t.game.over
