"""Records for compiled code, declared as classes so that a type checker sees their fields.

    class Pile(Record):
        height: int
        cards: Annotated[Words, 13]

    piles = new_records(Pile, 7)  # Records[Pile]; piles[0].height is an int.

The class is never instantiated. An element of the array is a reference: its fields can be set.
"""

from typing import Any, Protocol, Self, TypeAlias, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

Words: TypeAlias = NDArray[np.int64]

_SCALARS = {int: np.int64, bool: np.bool_, float: np.float64}


class Record:
    """Fields are `int`, `bool`, `float` or `Annotated[NDArray[scalar type], length, ...]`."""


_R_co = TypeVar("_R_co", bound=Record, covariant=True)


class Records(Protocol[_R_co]):
    """A NumPy array of one type of record."""

    def __getitem__(self, index: int, /) -> _R_co: ...
    def __len__(self) -> int: ...
    def copy(self) -> Self: ...


def new_records(record: type[_R_co], length: int) -> Records[_R_co]:
    """An array of records whose fields are all zero."""
    return cast(Records[_R_co], np.zeros(length, _dtype_of(record)))


def _dtype_of(record: type[Record]) -> np.dtype[Any]:
    hints = get_type_hints(record, include_extras=True)
    return np.dtype((np.record, np.dtype([_field(*hint) for hint in hints.items()], align=True)))


def _field(name: str, hint: Any) -> tuple[Any, ...]:
    if hint in _SCALARS:
        return name, _SCALARS[hint]
    array, *shape = get_args(hint)
    (scalar,) = get_args(get_args(array)[1])
    return name, scalar, tuple(shape)
