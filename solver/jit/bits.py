"""Processor instructions on 64-bit words, for compiled code."""

from collections.abc import Callable
from typing import Any, cast

from numba import boolean, int64
from numba.extending import intrinsic

_intrinsic = cast(Callable[[Any], Callable[..., int]], intrinsic)


@_intrinsic
def count(_context: Any, _word: Any) -> Any:
    """How many bits are set."""
    return int64(int64), lambda _, builder, __, words: builder.ctpop(words[0])


@_intrinsic
def lowest_index(_context: Any, _word: Any) -> Any:
    """The index of the lowest set bit."""
    return int64(int64), lambda target, builder, _, words: builder.cttz(
        words[0], target.get_constant(boolean, False)
    )


@_intrinsic
def leading_zeros(_context: Any, _word: Any) -> Any:
    """How many bits lie above the highest set bit."""
    return int64(int64), lambda target, builder, _, words: builder.ctlz(
        words[0], target.get_constant(boolean, False)
    )


@_intrinsic
def rotate(_context: Any, _word: Any, _places: Any) -> Any:
    """The word rotated left by 1 to 63 places."""

    def build(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        word, places = arguments
        rest = builder.sub(places.type(64), places)
        return builder.or_(builder.shl(word, places), builder.lshr(word, rest))

    return int64(int64, int64), build
