"""Nothing that leaves the server tells a seat or a spectator what is another's to know."""

from random import Random

import pytest
from msgspec import structs, to_builtins

from duralex import RecordedGame
from tests.stored import record_of

from .hosting import ANN, BOB, CY, ok, played

WITH_HANDS = {
    "conquest": "action",
    "successors": "own chit",
    "civilization": "trade",
    "semper-victor": "activate",
}


def shown_to(t, seat):
    """Every response that the seat, or a spectator, can have of a table."""
    moments = None, 1, t.table.length // 2
    responses = [t.get(seat, seat=seat, at=at, lines=10_000) for at in moments]
    responses += [t.frame(seat, seat=seat), t.get(seat, "/room"), t.get(seat, "/signal")]
    routes = "/record", "/messages", "/notes", "/rollback"
    responses += [t.get(seat, route, seat=seat) for route in routes]
    pages = f"/tables/{t.id}", "/api/v1/tables"
    responses += [t.server.ask("GET", page, t.keys.get(seat)) for page in pages]
    return [response.text for response in responses]


def marked(value):
    """Every item and event in some JSON that is not for all eyes."""
    if isinstance(value, dict) and (value.get("only") or value.get("hidden_from")):
        yield value
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from marked(each)


def is_for(seat, secret):
    return seat in (secret.get("only") or [seat]) and seat not in secret.get("hidden_from", ())


@pytest.mark.parametrize("game", WITH_HANDS)
def test_no_response_has_the_dice_key_or_anothers_secret(server, game):
    t = server.seat(played(game, WITH_HANDS[game]))
    with t.stream(None) as stream:
        t.play(3)
    secrets, key = list(marked(to_builtins(record_of(t.table).journal))), t.table.game.state.key
    assert key not in stream.result()
    assert any(not is_for(None, secret) for secret in secrets)
    for seat in BOB, None:
        everything = "".join(shown_to(t, seat))
        assert [each for each in (key, *t.keys.values()) if each in everything] == []
        assert all(is_for(seat, each) for each in marked(t.view(seat, lines=10_000)))
    exported = ok(t.get(BOB, "/record", seat=BOB))
    assert exported["progress"] is None
    assert len(list(marked(exported))) == sum(is_for(BOB, secret) for secret in secrets)
    for entry in exported["journal"]:
        assert "rolls" not in entry
        assert "answer" not in entry or entry["seat"] == BOB
    assert t.get(BOB, "/record").status_code == t.get(t.host, "/record").status_code == 400


@pytest.mark.parametrize("game", WITH_HANDS)
def test_a_seat_is_shown_the_same_whatever_the_others_hold(server, game):
    real = played(game, WITH_HANDS[game])
    checkpoint = real.progress().checkpoint
    # In Successors only the seat that is asked has drawn a chit yet.
    seat = (real.asked[0] + 1) % 3 if game == "successors" else real.asked[0]
    other = structs.replace(checkpoint.copy(), key="another dice key")
    real.rules.redeal(other, seat, Random(1))
    tables = [server.seat(RecordedGame(real.rules, state)) for state in (checkpoint, other)]
    assert tables[0].table.game.state.players != tables[1].table.game.state.players
    shown = [
        [
            response.text.replace(t.id, "")
            for response in (t.get(seat, seat=seat), t.get(None), t.get(seat, "/record", seat=seat))
        ]
        for t in tables
    ]
    assert shown[0] == shown[1]


def test_a_seats_private_affairs_change_nothing_that_another_is_shown(server):
    t = server.seat(played("conquest", "bid"))
    (third,) = t.asked
    one, other = sorted({ANN, BOB, CY} - {third})
    before = shown_to(t, third), shown_to(t, None)
    with t.stream(third) as stream:
        ok(t.do(one, "/messages", text="Between us", to=other))
        ok(t.do(other, "/messages/read", sent=1e12))
        ok(t.do(one, "/notes", text="To myself"))
        ok(t.do(one, "/order", order="until my turn"))
        ok(t.do(one, "/highest-bid", limit=20))
        ok(t.post(one, f"/seats/{one}/link"))
        assert (shown_to(t, third), shown_to(t, None)) == before
    assert stream.result().count('data: {"length') == 1


def test_a_sealed_answer_is_not_shown_or_exported(server):
    shown = []
    for cities in 0, 1:
        t = server.seat(played("civilization", "build"))
        first, second = t.asked[:2]
        t.say(first, dict.fromkeys(t.view(first)["prompt"]["limits"], cities))
        assert second in t.asked
        exported = ok(t.get(second, "/record", seat=second))
        shown.append(
            (exported, t.view(second)["items"], t.log(second), record_of(t.table).journal[-1])
        )
    assert shown[0][:3] == shown[1][:3]
    assert shown[0][3].answer != shown[1][3].answer


def test_secrets_open_when_the_game_is_over(server):
    t = server.seat()
    hand = list(marked(t.view(ANN)["items"]))
    assert t.get(None, seat=ANN, at=1).status_code == 403
    ok(t.post(t.host, "/close"))
    assert list(marked(ok(t.get(None, seat=ANN, at=1))["items"])) == hand != []
    assert ok(t.get(None, "/record"))["progress"]["checkpoint"]["key"]
