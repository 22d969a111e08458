"""Counts: checking those that a user gives, and putting one into words."""

from klondike.core.errors import BadInput, quoted

_LARGEST_COUNT = 2**62


def checked_count(value: float, name: str, most: int = _LARGEST_COUNT) -> int:
    """A whole number of at least 1. `1e6` will do, as people write budgets so."""
    try:
        if not isinstance(value, bool) and 1 <= value <= most and value == int(value):
            return int(value)
    except TypeError:
        pass
    limit = "of at least 1" if most == _LARGEST_COUNT else f"from 1 to {most}"
    raise BadInput(f"{name} is a whole number {limit}, not {quoted(value)}.")


def counted(count: int, noun: str, plural_ending: str = "s") -> str:
    return f"{count:,} {noun}{'' if count == 1 else plural_ending}"
