"""A real `klondike serve` on loopback."""

import re
import subprocess
import sys

import httpx

from support.waiting import wait_for

PASSWORD = "correct horse battery"


class Server:
    def __init__(self, folder):
        self.file = folder / "rankings.db"
        self.errors = folder / "server-errors.txt"
        self.port = 0
        self.process = None
        self.http = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """After a stop, it comes back on the same port with the same file."""
        command = ["-m", "klondike", "serve", "--port", str(self.port), "--db", str(self.file)]
        with self.errors.open("w") as errors:
            self.process = subprocess.Popen([sys.executable, *command], stderr=errors)
        wait_for(lambda: self._announced() or self.process.poll() is not None)
        assert self._announced(), self.errors.read_text()
        self.port = int(self._announced()[1])
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def sign_up(self, name):
        """The headers of a new player."""
        form = {"name": name, "password": PASSWORD}
        assert self.http.post("/v1/accounts", json=form).status_code == 201
        return {
            "Authorization": f"Bearer {self.http.post('/v1/tokens', json=form).json()['token']}"
        }

    def submit(self, player, export):
        return self.http.post("/v1/games", content=export, headers=player)

    def board(self, draw=1, **query):
        return self.http.get(f"/v1/rankings/{draw}", params=query).json()["rankings"]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.http.close()
        assert "Traceback" not in self.errors.read_text(), self.errors.read_text()

    def _announced(self):
        return re.search(r"http://127.0.0.1:(\d+)\n", self.errors.read_text())
