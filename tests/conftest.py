import os
import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

import klondike

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure():
    """A script's background job ignores SIGINT, and so would the processes that tests start."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """Keep every test, and each process that it starts, out of the user's own files."""
    monkeypatch.setenv("KLONDIKE_DB", str(tmp_path / "library.db"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


@pytest.fixture
def library(tmp_path):
    """The library that the `cli` fixture also uses."""
    with klondike.Library(tmp_path / "library.db") as opened:
        yield opened


@pytest.fixture
def cli(tmp_path):
    """Run the real command in its own process; returns the CompletedProcess."""

    def run(*arguments, stdin="", env=None):
        result = subprocess.run(
            [sys.executable, "-m", "klondike", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
            timeout=300,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run
