"""`python -m tools.maps BOARD`."""

import argparse
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.maps", description="Build a board.")
    parser.add_argument("board", help="a file of tools/maps/boards, without .toml")
    parser.add_argument("--out", type=Path, help="folder for the output (default: the game's)")
    parser.add_argument("--previews", type=Path, help="folder for pictures with dummy pieces")
    options = parser.parse_args()
    try:
        from .board import MapError
        from .build import build
    except ImportError as error:
        sys.exit(
            f"{error}\nRun `pip install -r tools/maps/requirements.txt`."
            " On Debian, Skia also needs libegl1 and libgl1."
        )
    try:
        print(f"Wrote {build(options.board, options.out, options.previews)}")
    except MapError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
