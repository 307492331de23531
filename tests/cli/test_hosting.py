"""The operator's commands."""

import json
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from duralex import load, new_game
from tests.web.hosting import ANN, BOB, Friends, Server, ok, played, until


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "games.db")
    yield server
    server.stop()


def test_a_backup_is_made_while_bots_play_and_can_be_served(duralex, server, tmp_path):
    t, copy = server.seat(), tmp_path / "a copy.db"
    t.play(3)
    ok(t.do(ANN, "/messages", text="Ave"))
    busy = server.seat(played("civilization", "nation"), ["steady"] * 3)
    until(lambda: busy.table.length > 2)
    assert "copied" in duralex("backup --db", server.path, copy).words
    assert "exists already" in duralex("backup --db", server.path, copy).error
    shown = t.view(BOB)
    with server.stopped():
        server.path = copy
    assert (t.view(BOB), t.told(BOB)) == (shown, ["Ave"])
    length = busy.table.length
    until(lambda: busy.table.length > length > 2)


def test_commands_say_when_there_is_nothing_to_work_on(duralex, server, tmp_path):
    missing, file = tmp_path / "none.db", tmp_path / "out"
    for command in ("tables",), ("backup", file), ("export", "an-id", file):
        assert "No games are saved" in duralex(command[0], *command[1:], "--db", missing).error
    assert "no such game" in duralex("export an-id", file, "--db", server.path).error
    assert "Cannot copy" in duralex("backup", file / "copy.db", "--db", server.path).error
    assert not (missing.exists() or file.exists())


def test_a_running_game_moves_to_new_links_with_its_rules_and_fresh_dice(duralex, server, tmp_path):
    t = server.invite(names=("[bold]O'Neil", "Ξενοφῶν"), settings={"seasons": 2}).sit_down()
    t.play(3)
    listed = duralex("tables --db", server.path).words
    assert t.id in listed and "[bold]O'Neil, Ξενοφῶν" in listed
    file = tmp_path / "game.json"
    assert "every secret" in duralex("export", t.id, file, "--db", server.path).words
    assert "exists already" in duralex("export", t.id, file, "--db", server.path).error
    assert load(file).state.key == t.table.game.state.key
    link = duralex("import", file, "--db", server.path).words
    moved = Friends(server, *re.search(r"/tables/(\w+)#key=(\S+)", link).groups()).sit_down()
    (seat,) = t.asked
    assert moved.view(seat)["prompt"] == t.view(seat)["prompt"]
    assert moved.log() == [*t.log(), "The game goes on from a file, with fresh dice."]
    assert moved.table.game.rules.SEASONS == 2
    assert moved.table.game.state.key != t.table.game.state.key
    moved.play(2)


def test_a_seats_export_can_be_replayed_but_not_played_on(duralex, server, tmp_path):
    t, file = server.seat(played("conquest", "action")), tmp_path / "seen.json"
    file.write_bytes(t.get(BOB, "/record", seat=BOB).content)
    told = duralex("replay --seat Bob", file).words
    assert all(line in told for line in t.log(BOB))
    assert "can only be read" in duralex("import", file, "--db", server.path).error


def test_a_game_with_real_dice_is_not_imported(duralex, tmp_path):
    new_game("conquest", 2, real_dice=True).save(file := tmp_path / "game.json")
    assert "real dice" in duralex("import", file, "--db", tmp_path / "games.db").error


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_a_shared_server_prints_no_key_and_stops_though_a_notice_hangs(tmp_path, monkeypatch):
    monkeypatch.delenv("DURALEX_OPERATOR_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    seats = [{"name": name, "player": "human"} for name in ("Ann", "Bob")]
    with socket.create_server(("127.0.0.1", 0)) as service:
        service.settimeout(60)
        notify = f"Post=json://127.0.0.1:{service.getsockname()[1]}/{{}}?rto=600"
        command = [sys.executable, "-m", "duralex", "serve", "--no-browser", "--port", "0"]
        command += ["--db", tmp_path / "games.db", "--url", "https://games.example"]
        output = tmp_path / "output.txt"
        with (
            output.open("w") as file,
            subprocess.Popen(
                [*command, "--notify", notify],
                stdout=file,
                stderr=file,
                # A test run in the background inherits a Ctrl-C that is ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process,
        ):
            try:
                url = until(lambda: re.search(r"(http://\S+)/\n", output.read_text()))[1]
                keys = [(tmp_path / "games.db.key").read_text().strip()]

                def post(path, key, /, **sent):
                    headers = {"authorization": f"Bearer {key}"}
                    more = {"headers": headers, "trust_env": False, "timeout": 60, "verify": False}
                    return httpx.post(f"{url}/api/v1{path}", content=json.dumps(sent), **more)

                new = {"game": "conquest", "seats": seats, "online": True}
                assert post("/tables", "a guess", **new).status_code == 403
                table, *more = ok(post("/tables", keys[0], **new)).values()
                keys += *more, ok(post(f"/tables/{table}/seats/0/take", more[1]))["key"]
                ok(post(f"/tables/{table}/device", "none", key=keys[-1]))
                to = {"service": "Post", "address": "ann"}
                ok(post(f"/tables/{table}/notices", keys[-1], seat=0, to=to))
                with service.accept()[0]:
                    process.send_signal(signal.SIGINT)
                    assert process.wait(60) == 0
            finally:
                process.kill()
    assert "operator's key, which is in" in output.read_text()
    assert [key for key in keys if key in output.read_text()] == []


def test_a_record_with_a_damaged_table_is_refused_in_a_line(duralex, tmp_path):
    new_game("conquest", 2).save(file := tmp_path / "game.json")
    file.write_bytes(file.read_bytes().replace(b'"kind":"province"', b'"kind":7', 1))
    error = duralex("import", file, "--db", tmp_path / "games.db").error
    assert "AREAS cannot be as it is given: expected text" in error
