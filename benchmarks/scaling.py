"""`duralex sim` with two workers against one, and with ten times the games. It needs Unix.

Two separate runs side by side show how much this computer's second core can give at all.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from statistics import median


def start(game: str, bots: str, games: int, *more: str) -> subprocess.Popen[bytes]:
    sim = "-m", "duralex", "sim", game, "--bots", bots, "--games", str(games), "--json"
    return subprocess.Popen([sys.executable, *sim, *more], stdout=subprocess.PIPE)


def finish(run: subprocess.Popen[bytes]) -> tuple[str, float]:
    """Its digest, and the most memory that it held, in megabytes."""
    assert run.stdout
    digest = json.load(run.stdout)["digest"]
    return digest, os.wait4(run.pid, 0)[2].ru_maxrss / (1024 ** (1 + (sys.platform == "darwin")))


def timed(game: str, games: int, *, workers: int = 1, runs: int = 1) -> tuple[float, str]:
    began = time.perf_counter()
    started = [start(game, "steady", games // runs, "--workers", str(workers)) for _ in range(runs)]
    digests = [finish(run)[0] for run in started]
    return time.perf_counter() - began, digests[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="conquest")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    game, games, gains, limits = arguments.game, arguments.games, [], []
    for _ in range(arguments.rounds):
        (one, digest), (two, other) = timed(game, games), timed(game, games, workers=2)
        if digest != other:
            sys.exit("Two workers played other games than one did.")
        gains.append(one / two)
        limits.append(one / timed(game, games, runs=2)[0])
    print(f"Two workers: {median(gains):.2f} x one, with the same digest")
    print(f"Two separate runs: {median(limits):.2f} x one")
    few, many = [start(game, "random", number) for number in (games, 10 * games)]
    print(f"Memory: {finish(few)[1]:.1f} MB for {games} games, {finish(many)[1]:.1f} for ten times")


if __name__ == "__main__":
    main()
