"""Which characters are text, and which would steer a terminal or reorder a line."""

import unicodedata

# Persian and Indic spelling and joined emoji need the two joiners; regional flags need the tags.
JOINERS = frozenset(map(chr, [0x200C, 0x200D, *range(0xE0020, 0xE0080)]))
# New emoji and ideographs go here, and reach keyboards before they reach Python's tables.
_GROWING_PLANES = range(0x10000, 0x40000)


def is_text(character: str) -> bool:
    """Whether a character can be shown as it is."""
    if character.isprintable() or character in JOINERS:
        return True
    category = unicodedata.category(character)
    return category == "Zs" or (category == "Cn" and ord(character) in _GROWING_PLANES)
