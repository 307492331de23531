"""Chapter 3: setting up."""

from collections import Counter

from tests.conquest.table import fresh_table

ARMY = {"Caesar": 1, "general": 1, "infantry": 8, "cavalry": 2, "catapult": 1}


def drawn(**options):
    """Antonius has markers in Asia and Hispania, and Marcus only inland. Marcus deploys first."""
    t = fresh_table(2, real_dice=True, **options)
    return t.draw("Asia", "Asia", "Asia", "Hispania", *["Mesopotamia"] * 4, "Marcus")


def deployed():
    t = drawn().say("Marcus", "Mare Amisus")
    return t.say("Antonius", "Asia", ARMY, "Mare Rhodus")


def test_c3_1_each_player_starts_with_the_same_pieces_money_and_senators():
    t = deployed()
    assert t.each("pieces") == [
        {"Asia": ARMY, "Mare Rhodus": {"galley": 1}},
        {"Mesopotamia": ARMY, "Mare Amisus": {"galley": 1}},
    ]
    assert t.each("talents") == [80, 80]
    assert t.each("senators") == [[1, 2, 3], [1, 2, 3]]


def test_c3_2_each_token_drawn_gives_a_marker_and_leaves_the_game():
    t = drawn()
    assert t.each("markers") == [{"Asia": 3, "Hispania": 1}, {"Mesopotamia": 4}]
    assert (len(t.game.state.bag), t.game.state.bag.count("Mesopotamia")) == (64, 1)


def test_c3_2_italia_enters_the_bag_only_after_the_starting_draw():
    first_draw = fresh_table(2, real_dice=True).options
    assert (len(first_draw), "Italia" in first_draw) == (10, False)
    assert "Italia" in deployed().options


def test_c3_3_land_pieces_are_split_among_marked_provinces():
    t = drawn().say("Marcus", "Mare Amisus")
    assert t.refusal("Italia") == "C3.3 You have no marker in Italia."
    t.say("Antonius", "Hispania", {"general": 1, "infantry": 8}, "Asia")
    t.say("Antonius", {"Caesar": 1, "cavalry": 2, "catapult": 1})
    assert t.Antonius.pieces == {
        "Hispania": {"general": 1, "infantry": 8},
        "Asia": {"Caesar": 1, "cavalry": 2, "catapult": 1},
    }


def test_c3_3_the_galley_starts_by_a_marked_province():
    t = drawn().say("Marcus", "Mare Amisus").say("Antonius", "Asia", ARMY)
    seas = ["Aegaeum", "Pontus Euxinus", "Rhodus", "Baliaricum", "Cantabricum", "Narbo"]
    assert t.options == {f"Mare {name}" for name in seas}
    assert t.refused_by("Mare Amisus") == "C3.3"


def test_c3_3_with_no_coast_the_galley_starts_anywhere():
    t = drawn()
    assert (t.asked, len(t.options)) == (("Marcus", "deploy fleet"), 18)


def test_c3_3_deployment_goes_by_seat_from_a_random_opener():
    t = fresh_table(3, real_dice=True).draw(*["Asia"] * 4, *["Achaia"] * 4, *["Egyptus"] * 4)
    assert t.options == {"Antonius", "Marcus", "Caius"}
    t.draw("Marcus").say("Marcus", "Mare Epirus").say("Caius", "Mare Pelusium")
    assert t.asked == ("Antonius", "deploy fleet")


def test_c3_4_the_decks_are_ready_and_nobody_has_chaos_or_vp():
    t = deployed()
    assert Counter(t.game.state.senator_deck) == {"I": 12, "II": 10, "III": 8}
    assert (len(t.game.state.deck), t.votes_called) == (50, [])
    assert t.each("chaos") == t.each("vp") == [0, 0]


def test_c5_4_whoever_deployed_first_opens_the_first_auction():
    t = deployed().draw(*["Italia"] * 6, *["Games"] * 4)
    assert t.asked == ("Marcus", "bid")


def test_settings_change_what_a_player_starts_with():
    t = drawn(settings={"starting_talents": 35, "starting_chaos": 7, "pieces.cavalry.start": 0})
    assert (t.Marcus.talents, t.Marcus.chaos) == (35, 7)
    assert t.Marcus.pieces == {
        "Mesopotamia": {"Caesar": 1, "general": 1, "infantry": 8, "catapult": 1}
    }
