"""Players' names."""

import re
import unicodedata
from itertools import pairwise

from klondike.core.characters import JOINERS, is_text
from klondike.core.errors import BadInput, quoted

DEFAULT_NAME = "Player"
LONGEST_NAME = 40

# Letters and marks that draw nothing, with which one name could pass for another.
_BLANKS = {0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, 0x3164, 0xFFA0, *map(ord, JOINERS)}
_INVISIBLE = dict.fromkeys([*_BLANKS, *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)])


def checked_name(text: str) -> str:
    """The name as it is kept: composed, with single spaces between its words."""
    if not isinstance(text, str):
        raise BadInput(f"A name is text, not {quoted(text)}.")
    typed = unicodedata.normalize("NFC", text.strip())
    name = re.sub(r"(\s)\s+", r"\1", typed)
    if not name_key(name) or len(name) > LONGEST_NAME:
        raise BadInput(f"A name has 1 to {LONGEST_NAME} characters; {quoted(text)} does not.")
    joins_nothing = any(a.isascii() and b in JOINERS for a, b in pairwise(f" {name}"))
    if joins_nothing or not all(map(is_text, typed)):
        raise BadInput(f"A name cannot hold control or invisible characters: {quoted(text)}.")
    return name


def is_recordable_name(name: str) -> bool:
    """Whether any release can have written this name in a log.

    A character that this Python does not know may be a letter to a later one.
    """
    known = (character for character in name if unicodedata.category(character) != "Cn")
    return bool(name.strip()) and len(name) <= LONGEST_NAME and all(map(is_text, known))


def name_key(name: str) -> str:
    """The same for names that differ only by letter case or Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(visible(folded).split())


def visible(name: str) -> str:
    """A name without the characters that draw nothing."""
    return name.translate(_INVISIBLE)
