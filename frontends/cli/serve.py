"""`serve`."""

import click

from klondike.core.errors import BadInput, KlondikeError
from klondike.frontends.cli.options import say


@click.command("serve")
@click.option("--host", default="127.0.0.1", metavar="H", help="Default: 127.0.0.1.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="P",
    help="Default: 8000. With 0, any free port.",
)
@click.option(
    "--db", metavar="F", help="The server's own file. Default: rankings.db beside your library."
)
def serve_command(host: str, port: int, db: str | None) -> None:
    """Run a rankings server.

    Example: klondike serve --port 8000 --db rankings.db
    """
    from klondike.store.database import Database
    from klondike.store.location import IN_MEMORY, library_path
    from klondike.store.rankings import RANKINGS

    try:
        from klondike.frontends.server.app import listen, serve
    except ModuleNotFoundError as error:
        raise KlondikeError(
            f"The server needs {error.name}: install Klondike with its `server` extra "
            '(in the checkout, pip install ".[server]").'
        ) from None

    path = library_path().with_name("rankings.db") if db is None else library_path(db)
    if path == IN_MEMORY:
        raise BadInput("The server keeps its rankings in a file: give --db a path.")
    with listen(host, port) as listener:
        if not path.exists():
            path.touch(mode=0o600)  # it holds the password hashes
        database = Database(path, RANKINGS)
        shown = f"[{host}]" if ":" in host else host
        say(f"Serving the rankings in {path} at http://{shown}:{listener.getsockname()[1]}")
        serve(database, listener)
