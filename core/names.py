"""Players' names."""

import unicodedata

from klondike.core.errors import BadInput, quoted

DEFAULT_NAME = "Player"
LONGEST_NAME = 40

# Letters and marks that draw nothing, with which one name could pass for another.
_BLANKS = {0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, 0x3164, 0xFFA0}
_INVISIBLE = dict.fromkeys([*_BLANKS, *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)])


def checked_name(text: str) -> str:
    """The name as it is kept: composed, with single spaces between its words."""
    if not isinstance(text, str):
        raise BadInput(f"A name is text, not {quoted(text)}.")
    name = " ".join(filter(None, unicodedata.normalize("NFC", text.strip()).split(" ")))
    if not name_key(name) or len(name) > LONGEST_NAME:
        raise BadInput(f"A name has 1 to {LONGEST_NAME} characters; {quoted(text)} does not.")
    if not name.isprintable():
        raise BadInput(f"A name cannot hold control or invisible characters: {quoted(text)}.")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only by letter case or Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.translate(_INVISIBLE).split())
