"""Whole games under every check of `duralex.testing`."""

import json
import os
import subprocess
import sys

from duralex.engine.shelf import boxes
from duralex.testing.trials import examine, trial


def pytest_generate_tests(metafunc):
    if "number" in metafunc.fixturenames:
        soak = metafunc.config.getoption("soak")
        counts = {name: soak or max(8, len(box.players)) for name, box in boxes().items()}
        cases = [(name, number) for name, count in counts.items() for number in range(count)]
        metafunc.parametrize(("game", "number"), cases)


def test_a_random_game_passes_every_check(game, number, record_property):
    done = examine(trial(game, number))
    assert done["close looks"]
    for what, times in done.items():
        record_property(what, times)


def test_results_do_not_depend_on_the_hash_seed(box, pytestconfig):
    games = max(4, pytestconfig.getoption("soak") // 10)
    players = box.usual_players
    command = [sys.executable, "-m", "duralex", "sim", box.id, "--json", f"--games={games}"]
    command += ["--bots", ",".join((["steady", "random"] * players)[:players])]
    for amendments in (), trial(box.id, 1).amendments:
        digests = set()
        for hash_seed in "123":
            output = subprocess.check_output(
                [*command, "--with", ",".join(amendments)],
                env=os.environ | {"PYTHONHASHSEED": hash_seed},
            )
            digests.add(json.loads(output)["digest"])
        assert len(digests) == 1
