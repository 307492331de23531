"""Turn notices, through Apprise to a service of our own on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from duralex import BadInput
from duralex.tables.clocks import QUIET_SECONDS
from duralex.tables.notices import Notices

from .hosting import ANN, ORIGIN, Server, ok, refusal, until

WELCOME = "You will be told here when it is your turn"


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        notice = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.got.append(notice | {"path": self.path})
        self.server.answers.wait()
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as service:
        service.got, service.status, service.answers = [], 200, threading.Event()
        service.answers.set()
        threading.Thread(target=service.serve_forever, args=(0.01,)).start()
        yield service
        service.answers.set()
        service.shutdown()


@pytest.fixture
def server(tmp_path, service):
    url = f"json://127.0.0.1:{service.server_port}/{{}}?rto=600"
    server = Server(tmp_path / "games.db", [f"Post={url}"])
    yield server
    server.stop()


def subscribe(t, seat, address="marcus"):
    return t.do(seat, "/notices", to={"service": "post", "address": address})


@pytest.fixture
def turns(service, monkeypatch):
    """How many turn notices a table has sent, once all that were begun have arrived."""
    begun, post = [], Notices._post
    monkeypatch.setattr(Notices, "_post", lambda *given: (begun.append(1), post(*given)))

    def count(t):
        t.settle()
        until(lambda: len(service.got) == len(begun))
        return sum(notice["title"].startswith("Your turn") for notice in service.got)

    return count


def test_a_player_is_told_once_a_turn_though_his_page_is_open(server, service, turns, clock):
    t = server.seat()
    seat = (t.asked[0] + 1) % 3
    ok(subscribe(t, seat))
    assert (turns(t), service.got[0]["title"].startswith(WELCOME)) == (0, True)
    with t.stream(seat):
        t.finish_turn()
        assert turns(t) == 1
    words = f"{t.listing['names'][seat]}: {t.listing['status']}\n{ORIGIN}/tables/{t.id}"
    assert (service.got[-1]["path"], service.got[-1]["message"]) == ("/marcus", words)
    t.play()
    clock.ahead = 10 * QUIET_SECONDS
    assert (t.asked, turns(t)) == ([seat], 1)
    server.restart()
    assert turns(t) == 1
    for _ in range(3):
        t.finish_turn()
    assert (t.asked, turns(t)) == ([seat], 1), "he has only just answered"
    clock.ahead += QUIET_SECONDS + 1
    assert turns(t) == 2


@pytest.mark.parametrize("how", ["he asks", "he is replaced"])
def test_notices_end(server, turns, how):
    t = server.seat()
    seat = (t.asked[0] + 1) % 3
    ok(subscribe(t, seat))
    if how == "he asks":
        ok(t.do(seat, "/notices", to=None))
    else:
        ok(t.post(t.host, f"/seats/{seat}/player", player="human"))
    t.finish_turn()
    assert (t.asked, turns(t)) == ([seat], 0)


def test_a_service_that_hangs_holds_up_no_move_and_no_exit(server, service):
    t, before = server.seat(), set(threading.enumerate())
    service.answers.clear()
    ok(subscribe(t, (t.asked[0] + 1) % 3))
    t.finish_turn()
    until(lambda: len(service.got) == 2)
    t.finish_turn()
    server.stop()
    left = set(threading.enumerate()) - before
    assert "notices" in [each.name for each in left]
    assert [each.name for each in left if not each.daemon] == []


def test_a_notice_that_fails_is_told_to_its_player_and_his_address_to_nobody(
    server, service, caplog
):
    t, service.status = server.seat(), 500
    ok(subscribe(t, ANN))
    assert until(lambda: t.told(ANN))[0] == "A notice could not be sent through Post."
    assert "failed" in caplog.text
    assert "marcus" not in caplog.text + t.get(ANN + 1, "/room").text + t.get(t.host, "/room").text


def test_a_player_can_choose_no_host_and_no_option(server, service):
    t = server.seat()
    for address in "", "a?method=DELETE", "../a", "a/../b", "a b", "a,b", "a#b", "a" * 201, "Ξ":
        assert "not an address that Post can use" in refusal(subscribe(t, ANN, address))
    other = t.do(ANN, "/notices", to={"service": "json://127.0.0.1", "address": "a"})
    assert "There is no service" in refusal(other)
    assert service.got == []
    assert [subscribe(t, ANN).status_code for _ in range(6)] == [200] * 5 + [429]


def test_without_a_service_there_are_no_notices(own_server):
    assert "sends no notices" in refusal(subscribe(own_server.seat(), ANN))


@pytest.mark.parametrize("text", ["json://a:hush@h/{}", "A=json://a:hush@h/", "A=json://a:hush@{}"])
def test_a_service_that_is_written_wrongly_is_refused_without_its_password(text):
    with pytest.raises(BadInput) as refused:
        Notices([text])
    assert "hush" not in str(refused.value)
