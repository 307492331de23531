"""`duralex lab compare`, report included, against `duralex sim` on the very same games."""

import argparse
import subprocess
import sys
from tempfile import TemporaryDirectory
from time import perf_counter


def timed(line: str) -> float:
    with TemporaryDirectory() as folder:
        began, command = perf_counter(), [sys.executable, "-m", "duralex", *line.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each side")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    base = f"conquest --bots steady --games {arguments.games} --workers {arguments.workers}"
    variant = f"{base} --with chaos-in-rome"
    # The lab goes in the middle, since a computer's pace drifts.
    before, lab, after = map(timed, (f"sim {base}", f"lab compare {variant}", f"sim {variant}"))
    print(f"sim {before + after:.0f} s, lab {lab:.0f} s: {lab / (before + after):.2f} x")


if __name__ == "__main__":
    main()
