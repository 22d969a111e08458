"""Decorators that compile a function with Numba, and the disk cache behind them."""

import hashlib
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk.

    The cache is good until any source file changes in the function's folder or in this one.
    """
    dispatcher: Any = numba.njit(**_OPTIONS)(function)
    # Numba tries NUMBA_CACHE_DIR, __pycache__ and the user's cache folder. If it can write to
    # none of them it raises, and each process compiles for itself.
    with suppress(RuntimeError):
        disk_cache: Any = cast(Any, FunctionCache)(function)
        disk_cache._cache_file = _CodeFiles(Path(disk_cache.cache_path), function)
        dispatcher._cache = disk_cache
    return cast(Function, dispatcher)


def internal(function: Function) -> Function:
    """Compile a function that only compiled code may call, and that allocates no arrays.

    It is built into its callers, with no wrapper for Python and no reference counting.
    """
    options = {**_OPTIONS, "no_cpython_wrapper": True, "_nrt": False, "forceinline": True}
    return cast(Function, numba.njit(**options)(function))


class _CodeFiles:
    """One file for each build, named by everything that went into it.

    Numba's own index looks only at the function's file, so it would serve stale code after an
    edit to a callee. It is also written apart from the code, which races between processes.
    """

    def __init__(self, folder: Path, function: Callable[..., Any]) -> None:
        source = Path(function.__code__.co_filename)
        self._folder = folder
        self._name = f"{source.stem}.{function.__name__}"
        self._sources = _digest(
            _folder_digest(source.parent), _folder_digest(Path(__file__).parent)
        )

    def load(self, key: Any) -> Any:
        try:
            content = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, _, code = content.partition(b"\n")
        return pickle.loads(code) if checksum == _digest(code).encode() else None

    def save(self, key: Any, build: Any) -> None:
        code = cast(Any, dumps)(build)
        draft = self._folder / f"{uuid.uuid4().hex}.tmp"
        with suppress(OSError):  # A full disk costs only the next start's time.
            try:
                draft.write_bytes(_digest(code).encode() + b"\n" + code)
                draft.replace(self._path(key))
            finally:
                draft.unlink(missing_ok=True)
            for file in self._folder.glob(f"{self._name}.*.nbc"):
                if self._sources not in file.name:
                    file.unlink()

    def _path(self, key: Any) -> Path:
        signature, processor = key[:2]
        build = _digest(str(signature), str(processor), numba.__version__, sys.version)
        return self._folder / f"{self._name}.{self._sources}.{build}.nbc"


@cache
def _folder_digest(folder: Path) -> str:
    return _digest(*(file.read_bytes() for file in sorted(folder.glob("*.py"))))


def _digest(*parts: str | bytes) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
