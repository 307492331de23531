"""Chaos in Rome, V5: assassination."""

import pytest

from tests.conquest.table import VARIANT, table

CAESAR = "pieces.Italia.Caesar = 1"
HEIR = f"{CAESAR}; pieces.Asia.general = 1"


def levy(holdings, asked=5, unrest=34, amendments=VARIANT, **given):
    t = table(amendments, Antonius=f"unrest = {unrest}; {holdings}", **given)
    return t.say("Antonius", "levy taxes", asked)


def killed(t):
    return [line.split()[6].rstrip(",") for line in t.log if line.startswith("The praetorians")]


@pytest.mark.parametrize(
    ("amendments", "before", "after", "vp", "caesar"),
    [
        ("praetorians", 33, 34, 0, "Italia"),
        ("praetorians", 34, 25, -5, "Asia"),
        ("civil-unrest", 34, 35, 0, "Italia"),
    ],
)
def test_v5_at_35_unrest_the_caesar_dies(amendments, before, after, vp, caesar):
    p = levy(HEIR, unrest=before, amendments=amendments).Antonius
    assert (p.unrest, p.vp) == (after, vp)
    assert [area for area, pieces in p.pieces.items() if "Caesar" in pieces] == [caesar]


def test_v5_the_owner_chooses_the_general_even_out_of_turn():
    army = "pieces.Dacia.infantry = 1"
    t = table(
        VARIANT, Antonius=army, Marcus=f"unrest = 33; {army}; {HEIR}; pieces.Syria.general = 2"
    )
    t.attack("Dacia").roll("I--", "--")
    assert t.refusal("Italia") == "V5 You have no general in Italia."
    t.say("Marcus", "Syria")
    assert t.Marcus.pieces == {"Asia": {"general": 1}, "Syria": {"Caesar": 1, "general": 1}}


def test_v5_with_no_general_two_markers_of_a_largest_holding_go():
    t = levy(f"{CAESAR}; markers = {{ Asia = 4, Achaia = 4, Italia = 3 }}")
    assert t.refusal("Italia") == "V5 Italia is not one of your largest holdings of markers."
    t.say("Antonius", "Achaia")
    assert t.Antonius.markers == {"Asia": 4, "Achaia": 2, "Italia": 3}
    assert t.Antonius.pieces == {"Achaia": {"Caesar": 1}}


def test_r3_unrest_is_set_to_25_however_far_it_went():
    t = levy(HEIR, asked=25)
    assert (t.Antonius.unrest, killed(t)) == (25, ["Antonius"])


def test_r3_it_can_happen_again():
    t = table(VARIANT, {"rest_relief": 0}, Antonius=f"unrest = 34; {CAESAR}")
    for _ in range(3):
        t.say("Antonius", "levy taxes", 25, "pass", "end turn").pass_turn("Marcus")
    assert (t.Antonius.vp, t.Antonius.unrest) == (-10, 25)


def test_r6_the_levy_is_paid_first_and_the_turn_goes_on():
    t = levy(HEIR, asked=25)
    assert (t.Antonius.talents, t.asked, t.actions) == (20, ("Antonius", "action"), 1)


def test_r6_a_general_just_recruited_succeeds():
    t = table(VARIANT, Antonius=f"unrest = 33; talents = 20; {CAESAR}; markers.Asia = 3")
    t.say("Antonius", "recruit", "Asia", {"general": 1})
    assert (t.Antonius.pieces, t.Antonius.markers) == ({"Asia": {"Caesar": 1}}, {"Asia": 3})


def test_r6_a_general_just_lost_does_not_succeed_but_one_who_retreated_does():
    def battle():
        army = "pieces.Achaia = { general = 1, infantry = 1 }"
        t = table(VARIANT, Antonius=f"unrest = 33; {CAESAR}; {army}; markers.Asia = 3", Marcus=army)
        return t.attack("Achaia")

    t = battle().roll("----", "I---")
    assert (t.Antonius.pieces, t.Antonius.markers) == ({"Asia": {"Caesar": 1}}, {"Asia": 1})
    t = battle().roll("----", "----").say("Antonius", "Macedonia")
    assert t.Antonius.pieces == {"Macedonia": {"Caesar": 1, "infantry": 1}}


def test_r7_of_two_beaten_sides_the_attacker_suffers_first():
    doomed = f"unrest = 33; {HEIR}; pieces.Dacia.infantry = 1"
    t = table(VARIANT, turn="Marcus", Antonius=doomed, Marcus=doomed)
    t.say("Marcus", "land battle", "Dacia", "Antonius").roll("I-", "I-")
    assert killed(t) == ["Marcus", "Antonius"]


def test_r7_otherwise_they_suffer_in_turn_order():
    doomed = f"unrest = 34; {HEIR}"
    settings = {"rounds_per_season": 1, "rest_relief": 0}
    t = table(VARIANT, settings, step="auction", menaces=["Dacia"], Antonius=doomed, Marcus=doomed)
    t.say("Antonius", "Marcus").pass_turn("Marcus", "Antonius")
    assert killed(t) == ["Marcus", "Antonius"]


def test_r8_a_general_must_succeed_and_his_piece_is_for_sale_again():
    t = levy(f"talents = 100; {CAESAR}; pieces.Asia.general = 4; markers.Achaia = 5")
    assert t.Antonius.markers == {"Achaia": 5}
    assert t.say("Antonius", "recruit", "Achaia").limits["general"] == 1


def test_r9_a_holding_of_one_loses_only_that_marker():
    t = levy(f"{CAESAR}; markers = {{ Asia = 1, Achaia = 1 }}").say("Antonius", "Asia")
    assert (t.Antonius.markers, t.Antonius.pieces) == ({"Achaia": 1}, {"Asia": {"Caesar": 1}})


def test_r10_with_neither_general_nor_marker_the_new_caesar_stands_where_the_old_one_did():
    p = levy(CAESAR).Antonius
    assert (p.pieces, p.vp, p.unrest) == ({"Italia": {"Caesar": 1}}, -5, 25)


def test_r11_no_tokens_return_enemies_do_not_matter_and_the_old_army_stays():
    t = levy(
        f"{CAESAR}; pieces.Italia.infantry = 2; markers.Asia = 2", Marcus="pieces.Asia.infantry = 9"
    )
    assert t.Antonius.pieces == {"Italia": {"infantry": 2}, "Asia": {"Caesar": 1}}
    assert (t.Antonius.markers, t.tokens, t.game.state.bag.count("Asia")) == ({}, {}, 7)


def test_settings_change_when_the_praetorians_strike_and_what_it_costs():
    numbers = {"at": 10, "vp": 20, "reset": 3, "markers": 4}
    settings = {f"praetorians_{name}": number for name, number in numbers.items()}
    p = levy(f"{CAESAR}; markers.Asia = 5", unrest=9, settings=settings).Antonius
    assert (p.unrest, p.vp, p.markers) == (3, -20, {"Asia": 1})
