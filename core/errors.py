"""Errors whose message is a sentence for the user."""

from klondike.core.characters import is_text

_LONGEST_QUOTE = 40


class KlondikeError(Exception):
    """The work could not be done. The command line exits with status 1."""


class BadInput(KlondikeError, ValueError):
    """What the user gave cannot be used. The command line exits with status 2."""


class IllegalMove(BadInput):
    """The move breaks a rule, which the message names."""


class UnreadableMove(IllegalMove):
    """The text is not a move at all."""


def quoted(value: object) -> str:
    """Show a user's value in a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 4000:
        return "a number that long"
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "…")
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def printable(text: str) -> str:
    """Escape whatever a terminal would obey instead of showing."""
    return "".join(c if is_text(c) else ascii(c)[1:-1] for c in text)
