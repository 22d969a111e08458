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
        ("$KLONDIKE games > /dev/full", "", "No space left on device"),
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
    assert done.stderr == (cause and f"Standard output could not all be written: {cause}.\n")


def test_a_full_temporary_folder_is_named(tmp_path):
    (tmp_path / "deals.txt").write_text("\n".join(map(str, range(9000))))
    script = f"ulimit -f 8; {sys.executable} -m klondike vet --file deals.txt --no-save"
    env = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run(["sh", "-c", script], cwd=tmp_path, env=env, capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (
        1,
        f"The list of deals could not be written to the temporary folder {tmp_path}: "
        "File too large.\n",
    )


def test_json_holds_nothing_that_a_terminal_would_obey(capfd):
    name = "Zoë\x1b[2J\x9b31m\u202e\x7f"
    print_json({"player": name})
    line = capfd.readouterr().out.rstrip("\n")
    assert (line.isprintable(), "Zoë" in line, json.loads(line)["player"]) == (True, True, name)
