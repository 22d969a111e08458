"""A command that cannot write all of its output exits with status 1."""

import json
import os
import subprocess
import sys

import pytest

from klondike.frontends.cli.options import print_json


@pytest.mark.parametrize(
    ("script", "unbuffered", "cause"),
    [
        ("ulimit -f 8; $KLONDIKE export last > out", "1", "File too large"),
        ("ulimit -f 8; $KLONDIKE export last > out", "", "File too large"),
        ("ulimit -f 1; $KLONDIKE --help > out", "1", "File too large"),
        ("$KLONDIKE games > /dev/full", "", "No space left"),
        ("$KLONDIKE deal 1 >&-", "", "Bad file descriptor"),
        ("$KLONDIKE deal 1 --json > /dev/full 2>&1", "", ""),
    ],
)
def test_output_that_is_cut_short_is_a_failure(script, unbuffered, cause, library, tmp_path):
    library.new_game(1, 3).play(("draw " * 24 + "redeal ") * 4)
    env = {"KLONDIKE": f"{sys.executable} -m klondike", "PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(
        ["sh", "-c", script], cwd=tmp_path, env=os.environ | env, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) <= 1


def test_json_holds_nothing_that_a_terminal_would_obey(capfd):
    name = "Zoë\x1b[2J\x9b31m\u202e\x7f"
    print_json({"player": name})
    line = capfd.readouterr().out.rstrip("\n")
    assert (line.isprintable(), "Zoë" in line, json.loads(line)["player"]) == (True, True, name)
