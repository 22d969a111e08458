"""The web modules as one script, so that installing needs no Node.

Neither a widget nor the window has an address to import from, so each module becomes a blob when
the script runs, with its imports pointed at the blobs before it.
"""

import posixpath
import re
from functools import cache, partial
from importlib.resources import files

import msgspec

_WEB = files("klondike.frontends.table.web")
_IMPORT = re.compile(r'^(import [^;]*? from )"(\.[\w./]+\.js)";', re.MULTILINE)
_LINKER = r"""
const urls = {};
for (const [name, source] of modules) {
  const linked = source.replace(/ from "module:(.+?)";/g, (_, other) => ` from "${urls[other]}";`);
  const blob = new Blob([`${linked}\n//# sourceURL=klondike/${name}`], { type: "text/javascript" });
  urls[name] = URL.createObjectURL(blob);
}
const entry = await import(urls[modules.at(-1)[0]]);
Object.values(urls).forEach(URL.revokeObjectURL);
"""


@cache
def linked(entry: str) -> str:
    """A script that loads a module and all that it imports, and names the module `entry`."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in modules:
            source = _WEB.joinpath(name).read_text("utf-8")
            modules[name] = _IMPORT.sub(partial(add_imported, posixpath.dirname(name)), source)

    def add_imported(folder: str, statement: re.Match[str]) -> str:
        name = posixpath.normpath(posixpath.join(folder, statement[2]))
        add(name)
        return f'{statement[1]}"module:{name}";'

    add(entry)
    # With `<` escaped, the script can stand inside an HTML page.
    sources = msgspec.json.encode(list(modules.items())).decode().replace("<", r"\u003c")
    return f"const modules = {sources};{_LINKER}"


@cache
def styles() -> str:
    """Every style sheet: those at the top first, then each folder's, by name."""
    folders = [_WEB, *sorted(filter(lambda entry: entry.is_dir(), _WEB.iterdir()), key=str)]
    sheets = [entry for folder in folders for entry in sorted(folder.iterdir(), key=str)]
    return "".join(sheet.read_text("utf-8") for sheet in sheets if sheet.name.endswith(".css"))
