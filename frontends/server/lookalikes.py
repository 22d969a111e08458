"""Names that look alike, by the confusables data of Unicode (UTS #39)."""

import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data

from klondike.core.names import name_key, visible

_LEFT_TO_RIGHT_MARK = "\u200e"  # the data wraps right-to-left letters in it


def skeleton(name: str) -> str:
    """The same for Ada, and for Ada with a Cyrillic A."""
    return name_key(unicodedata.normalize("NFD", visible(name)).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """The data links each character to its prototype, and each prototype to all of its own."""
    alike = {
        text.strip(_LEFT_TO_RIGHT_MARK): [other["c"].strip(_LEFT_TO_RIGHT_MARK) for other in others]
        for text, others in confusables_data.items()
    }
    return {
        ord(text): max(sorted([text, *others]), key=lambda each: len(alike.get(each, ())))
        for text, others in alike.items()
        if len(text) == 1
    }
