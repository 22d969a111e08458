"""The wait for a first answer after an install, and for the same answer in a later process.

Each begins with nothing compiled and a new library, and includes starting Python.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

GAME = "import klondike; klondike.Library().new_game(3, {})"
VET = ["-m", "klondike", "vet", "--deals", "1-100", "--no-save"]
USES = {
    "A hint on a vetted deal's line": ["-c", GAME.format(3) + ".hint()"],
    "A hint elsewhere": ["-c", GAME.format(7_000_001) + ".hint()"],
    "The coach": ["-c", GAME.format(3) + ".hint(fair=True)"],
    "`klondike advise`": ["-m", "klondike", "advise", "3", "--draw", "3"],
    "`klondike vet`, 100 deals": VET,
    "The same under a limit on passes": [*VET, "--passes", "1"],
}


def seconds(arguments, folder):
    env = os.environ | {"NUMBA_CACHE_DIR": folder, "KLONDIKE_DB": f"{folder}/library.db"}
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], env=env, check=True, capture_output=True)
    return time.perf_counter() - started


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    print("| What | First | Later |\n|---|---|---|")
    for name, arguments in USES.items():
        with tempfile.TemporaryDirectory() as folder:
            first, later = seconds(arguments, folder), seconds(arguments, folder)
        print(f"| {name} | {first:.1f} s | {later:.1f} s |")


if __name__ == "__main__":
    main()
