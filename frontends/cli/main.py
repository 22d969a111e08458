"""The `klondike` command: its list of commands, and how errors end it."""

import io
import sys
from importlib import import_module
from importlib.util import find_spec

import click

from klondike.core.errors import BadInput, KlondikeError
from klondike.frontends.cli.options import say

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

# Each module has a `<name>_command` for each of its names.
_MODULES = {
    "launch": ("notebook", "play"),
    "deals": ("deal", "solve"),
    "advise": ("advise",),
    "bot": ("bot",),
    "vetting": ("vet", "pool"),
    "results": ("games", "leaderboard", "stats"),
    "study": ("replay", "review"),
    "logs": ("audit", "export", "import", "rebuild", "backup"),
    "serve": ("serve",),
    "rankings": ("register", "login", "logout", "account", "rankings"),
}
_MODULE_OF = {
    name: module
    for module, names in _MODULES.items()
    for name in names
    if find_spec(f"klondike.frontends.cli.{module}")
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        module = import_module(f"klondike.frontends.cli.{_MODULE_OF[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="klondike-table")
def klondike() -> None:
    """Play Klondike, audit its logs and vet deals."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A player's name must not stop a listing on a console that cannot show it.
            stream.reconfigure(errors="backslashreplace")
    try:
        sys.exit(klondike.main(prog_name="klondike", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:
        say("Interrupted.")
        sys.exit(INTERRUPTED)
    except KlondikeError as error:
        say(str(error))
        sys.exit(BAD_INPUT if isinstance(error, BadInput) else FAILED)
    except OSError as error:
        say(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
        sys.exit(FAILED)
