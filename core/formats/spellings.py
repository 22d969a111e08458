"""Deal numbers as other programs show them and people paste them."""

import re

# Elsewhere a `#` begins a comment, so its number must fill a cell but for a mode, or the line
# must be all such.
_SIGNED_LIST = re.compile(r"\s*(?:#(?:ms)?[0-9]++[\s,;]*+)++", re.I)
_SIGNED_CELL = re.compile(
    r'(?<![^,;\t])( {0,8}"?)#((?:ms)?[0-9]++)'
    r'(?="? *+(?:[,;\t#]|$)|[-·( ]{1,3}draw\W{0,2}[0-9])',
    re.I,
)
# PySolFC fills its numbers out to 20 digits, and older versions to 5.
_PYSOL_NUMBER = re.compile(r"ms[0-9]+|[0-9]{20}|0[0-9]{4}", re.I)

_GREENFELT = r"(?:https?://)?(?:www\.)?greenfelt\.net/klondike{}/?\?game=([0-9]+)(?:&[\w=&%.-]*)?"
_SPELLINGS = [
    (re.compile(pattern, re.I), ours)
    for pattern, ours in {
        r"\bdeal ?(?:(?:no\.?|nr\.?|number|№)[ :]{0,2}#?|#)(?=[0-9])": "deal ",
        r"\bpysol(?:fc)? ?: ?#?(?=(?:ms)?[0-9])": "pysol:",
        r"(?<![^\s,;])ms(?=[0-9]+\b)": "pysol:ms",
        r'^(\s*"?)game ?: *(?=-?[0-9])': r"\1klondike-solver:",
        _GREENFELT.format(""): r"greenfelt:\1",
        _GREENFELT.format("3"): r"greenfelt:\1-draw3",
    }.items()
]
_ANY_SPELLING = re.compile("#|deal|pysol|ms|game", re.I)


def respelt(text: str) -> str:
    """The text with each such number as we write it: `deal 12`, `pysol:24`, `greenfelt:46`."""
    if not _ANY_SPELLING.search(text):
        return text
    if _SIGNED_LIST.fullmatch(text):
        text = re.sub(r"#(\w+)", lambda signed: _unsigned(signed[1]), text)
    text = _SIGNED_CELL.sub(lambda signed: signed[1] + _unsigned(signed[2]), text)
    for spelling, ours in _SPELLINGS:
        text = spelling.sub(ours, text)
    return text


def _unsigned(number: str) -> str:
    return f"pysol:{number}" if _PYSOL_NUMBER.fullmatch(number) else f"deal {number}"
