"""Sign-in tokens. They are kept apart from the library, which people share and back up."""

import hashlib
import os
import tempfile
from pathlib import Path

import msgspec
from platformdirs import user_config_path

from klondike.core.names import name_key


class Credentials(msgspec.Struct, frozen=True):
    """`token` is None once it has expired or been revoked, or the player has `signed_out`.

    `players` are the names in the library whose wins are published. A sign-in from before there
    was a choice has None, and publishes them all.
    """

    server: str
    name: str
    token: str | None
    players: list[str] | None = None
    signed_out: bool = False

    def publishes(self, player: str) -> bool:
        return self.players is None or name_key(player) in map(name_key, self.players)

    def __repr__(self) -> str:
        return f"<{self.name} at {self.server}>"


def load_credentials(library: Path) -> Credentials | None:
    try:
        return msgspec.json.decode(_file(library).read_bytes(), type=Credentials)
    except (OSError, ValueError):
        return None


def save_credentials(library: Path, credentials: Credentials) -> None:
    file = _file(library)
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # mkstemp's file is the user's alone from its first moment.
    handle, partial = tempfile.mkstemp(dir=file.parent)
    with os.fdopen(handle, "wb") as stream:
        stream.write(msgspec.json.encode(credentials))
    Path(partial).replace(file)


def _file(library: Path) -> Path:
    """One for each library, so that opening a friend's file does not send their wins as yours."""
    name = hashlib.sha256(os.fsencode(library)).hexdigest()[:16]
    return user_config_path("klondike", appauthor=False) / "tokens" / f"{name}.json"
