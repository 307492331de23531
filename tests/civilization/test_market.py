"""26: trade."""

import pytest

from tests.civilization.figures import counts
from tests.civilization.table import A, M, S, accept, offer, table

HANDS = {
    S: "hand Oil 3, Clay 2, Gold 1",
    A: "hand Wine 3, Ochre 2",
    M: "hand Wine 2, Fish 3",
}


def market(until="", settings=None, **hands):
    return table("trade", until, settings=settings, **HANDS | hands)


def test_26_1_cards_change_hands_and_the_numbers_may_differ():
    t = market().say(S, offer(count=4)).say(A, accept(1, "Wine 2, Ochre 2"))
    assert t.Spartans.hand == counts("Ochre 2, Clay 1, Oil 1, Wine 2, Gold 1")
    assert t.Athenians.hand == counts("Clay 1, Oil 2, Wine 1")


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        (offer("Oil 2"), "at least 3 cards"),
        (offer(count=2), "from 3 to 5"),
        (offer(count=6), "from 3 to 5"),
        (offer("Oil 4"), "limit for Oil"),
        (offer(name="Gold 1, Oil 1"), "must be among"),
        (offer(name="Oil 1"), "exactly 2 commodities that you give"),
        (offer(want="Wine 2, Fish 1"), "exactly 2 commodities that you want"),
        (offer("Oil 2, Treachery 1", "Oil 1, Treachery 1"), "exactly 2 commodities"),
        (offer(want="Wine 1, Epidemic 1"), "exactly 2 commodities"),
        (offer("Oil 2, Famine 1"), "limit for Famine"),
        (offer(to=S), "not in the market"),
        (offer(treasury=3), "Answer"),
    ],
)
def test_26_1_what_cannot_be_offered(wrong, reason):
    t = market(Spartans=HANDS[S] + "; holds Treachery, Famine")
    assert reason in t.refusal(wrong, by=S)


@pytest.mark.parametrize(
    "wrong", ["Wine 1, Ochre 2", "Wine 2", "Wine 3, Ochre 1", "Wine 2, Flood 1"]
)
def test_26_1_whoever_accepts_must_give_what_was_named_and_counted(wrong):
    t = market(Athenians=HANDS[A] + "; holds Flood").say(S, offer())
    assert t.refused_by(accept(1, wrong), by=A) == "26.2"


def test_26_1_the_unnamed_cards_may_be_a_bluff():
    honest, bluff = (market().say(S, offer(give)) for give in ("Oil 3", "Oil 2, Clay 1"))
    assert honest.question(A).offers == bluff.question(A).offers
    assert honest.log == bluff.log
    assert bluff.say(A, accept(1, "Wine 3")).Athenians.hand == counts("Ochre 2, Clay 1, Oil 2")


def test_26_1_a_calamity_is_passed_on_and_on_and_strikes_its_last_holder():
    t = market(
        "calamities", Spartans=HANDS[S] + "; holds Treachery", Minoans=HANDS[M] + "; cities Thera"
    )
    t.say(S, offer("Oil 2, Treachery 1")).say(A, accept(1, "Wine 3"))
    t.say(M, offer("Fish 3", "Fish 2", "Oil 2")).say(A, accept(2, "Oil 2, Treachery 1"))
    t.say(S, "leave").say(A, "leave")
    assert (t.over, t.at("Thera")) == (True, "Athenians city")


def test_26_2_the_market_is_open_to_all_who_hold_three_cards():
    assert market().all_asked == {S, A, M}
    assert market(Minoans="hand Fish 2").all_asked == {S, A}
    assert market(Minoans="hand Fish 2", Athenians="").over


def test_26_2_an_offer_to_one_player_is_for_him_alone():
    t = market().say(S, offer(to=A))
    assert "not open to you" in t.refusal(accept(1, "Wine 2, Fish 1"), by=M)
    assert "not open to you" in t.refusal(accept(1, "Oil 3"), by=S)
    assert "not yours" in t.refusal({"withdraw": 1}, by=A)
    assert t.say(A, {"decline": 1}).offers == []


def test_26_2_an_offer_to_anyone_goes_to_the_first_and_cannot_be_declined():
    t = market().say(S, offer())
    assert "not made to you" in t.refusal({"decline": 1}, by=A)
    t.say(M, accept(1, "Wine 2, Fish 1"))
    assert "not open" in t.refusal(accept(1, "Wine 3"), by=A)


def test_26_2_an_offer_can_be_withdrawn():
    t = market().say(S, offer(), {"withdraw": 1})
    assert "not open" in t.refusal(accept(1, "Wine 3"), by=A)


def test_26_2_a_counter_offer_declines_the_offer_and_can_be_accepted():
    t = market().say(S, offer(to=A), "wait")
    t.say(A, offer("Wine 3", "Wine 2", "Gold 1, Oil 1", to=S, counter=1))
    assert t.offers == [2]
    assert t.say(S, accept(2, "Gold 1, Oil 1, Clay 1")).Spartans.hand["Wine"] == 3


def test_26_2_a_counter_offer_does_not_take_an_open_offer_from_the_others():
    t = market().say(S, offer()).say(A, offer("Wine 3", "Wine 2", "Oil 2", 4, to=S, counter=1))
    assert t.say(M, accept(1, "Wine 2, Fish 1")).Minoans.hand["Oil"] == 2


def test_26_2_a_card_that_is_offered_twice_changes_hands_once():
    t = market().say(S, offer("Oil 2, Gold 1", to=A), offer("Clay 2, Gold 1", "Clay 2", to=M))
    t.say(S, offer("Clay 2, Oil 1", "Clay 2", to=M)).say(A, accept(1, "Wine 3"))
    assert (t.offers, t.told("Offer 2 lapses")) == ([3], True)
    assert "not open" in t.refusal(accept(2, "Wine 2, Fish 1"), by=M)
    assert [hand.get("Gold") for hand in t.each("hand")] == [None, 1, None]


def test_26_2_a_waiting_player_is_woken_only_by_an_offer_that_he_could_take():
    t = market().say(M, "wait").say(S, offer(to=A))
    assert t.all_asked == {S, A}
    assert t.say(A, accept(1, "Wine 3")).all_asked == {S, A}
    assert t.say(S, offer("Wine 3", "Wine 2", "Fish 2")).all_asked == {S, A, M}


@pytest.mark.parametrize("reply", [{"decline": 1}, accept(1, "Wine 3"), "leave"], ids=str)
def test_26_2_or_by_the_end_of_his_own_offer(reply):
    t = market().say(S, offer(to=A), "wait")
    assert S not in t.all_asked
    assert S in t.say(A, reply).all_asked


def test_26_2_leaving_ends_the_offers_by_him_and_to_him():
    t = market().say(S, offer()).say(A, offer("Wine 3", "Wine 2", to=S), offer("Wine 3", "Wine 2"))
    assert (t.say(S, "leave").offers, t.all_asked) == ([3], {A, M})
    assert "not in the market" in t.refusal(offer("Wine 3", "Wine 2", to=S), by=A)


def test_26_2_the_market_closes_when_all_wait_or_have_left():
    t = market().say(S, offer(), "wait").say(A, "leave")
    assert not t.over
    assert (t.say(M, "wait").over, t.Spartans.hand["Oil"]) == (True, 3)


def test_26_2_each_has_ten_offers_and_may_still_answer_those_to_him():
    t = market().say(S, *[offer(to=A)] * 10)
    assert t.all_asked == {A, M}
    t.say(M, offer("Fish 3", "Fish 2", "Oil 2", to=S))
    assert "made all your offers" in t.refusal(offer(), by=S)
    assert t.say(S, accept(11, "Oil 3")).Spartans.hand["Fish"] == 3


def test_26_2_the_market_closes_at_the_cap():
    t = market(settings={"offers_per_turn": 1}, Minoans="")
    t.say(S, offer(to=A)).say(A, offer("Wine 3", "Wine 2", to=S, counter=1))
    assert t.say(S, {"decline": 2}).over
