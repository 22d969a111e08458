"""A digest of all the source that can go into a compiled function."""

import hashlib
import re
import sys
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r"^(?:from (\S+) )?import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def sources_digest(module: str) -> str:
    """Covers a loaded module and those that it imports, directly or not, from the same project.

    Compiled code takes in its callees and its constants, and a module's top-level imports are the
    only way for it to reach either.
    """
    packages = {"klondike", module.partition(".")[0]}
    found, waiting = {module}, [module]
    while waiting:
        for name in _read(waiting.pop())[1] - found:
            if name.partition(".")[0] in packages and name in sys.modules:
                found.add(name)
                waiting.append(name)
    return digest(b"".join(_read(name)[0] for name in sorted(found)))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


@cache
def _read(module: str) -> tuple[bytes, set[str]]:
    """A module's source, and the names in its imports that may be modules."""
    source = Path(sys.modules[module].__file__ or "").read_bytes()
    names = set()
    for parent, imported in _IMPORT.findall(source.decode()):
        names.add(parent)
        for name in re.findall(r"[\w.]+", imported):
            names.add(f"{parent}.{name}" if parent else name)
    return source, names
