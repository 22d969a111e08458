"""The disk cache of compiled code, tried on a kernel of two small files."""

import os
import subprocess
import sys

import pytest

CALLEE = """
from klondike.solver.jit.compiling import internal

@internal
def step():
    return {step}
"""
CALLER = """
from callee import step
from klondike.solver.jit.compiling import compiled

@compiled
def add_step(number):
    return number + step()

print(add_step(10), "cached" if add_step.stats.cache_hits else "compiled")
"""


@pytest.fixture
def kernel(tmp_path):
    folder = tmp_path / "kernel"
    folder.mkdir()
    (folder / "callee.py").write_text(CALLEE.format(step=1))
    (folder / "caller.py").write_text(CALLER)
    return folder


def start(kernel, **variables):
    inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-B", kernel / "caller.py"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=inherited | variables)


def output(process):
    return process.communicate(timeout=300)[0].strip()


def test_the_cache_survives_a_race_and_sees_damage_and_edits(kernel):
    racers = [start(kernel), start(kernel)]
    assert [output(racer)[:2] for racer in racers] == ["11", "11"]
    assert output(start(kernel)) == "11 cached"

    (build,) = (kernel / "__pycache__").iterdir()
    build.write_bytes(build.read_bytes()[:-100])
    assert output(start(kernel)) == "11 compiled"

    (kernel / "callee.py").write_text(CALLEE.format(step=2))
    assert output(start(kernel)) == "12 compiled"
    assert not build.exists()


def test_code_runs_with_nowhere_to_cache_it(kernel):
    # A file in place of a folder stops even a user who may write anywhere.
    blocked = kernel / "__pycache__"
    blocked.touch()
    process = start(kernel, XDG_CACHE_HOME=str(blocked), HOME=str(blocked))
    assert output(process) == "11 compiled"
