"""The numbered lines of a text, with the marks that editors leave taken out."""

import re
from collections.abc import Iterable

from klondike.core.errors import BadInput
from klondike.core.formats.entry import LONGEST_TEXT, MOST_LINES
from klondike.core.formats.spellings import respelt

_PLAIN = {
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x1a")),
    **dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u2018\u2019"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d"), '"'),
    # The full-width forms of East Asian keyboards.
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},
}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")
_NO_BREAK_GROUPING = re.compile(r"(?<=[0-9])[\u00a0\u2009\u202f](?=[0-9]{3}\b)")
# A spreadsheet's `#N/A` stands where a deal was, so it is no comment. A Markdown fence is one.
_HASH = r"#(?!N/A|(?:VALUE|REF|DIV/0|NUM|NULL)!|NAME\?)"
_BLANK = re.compile(rf"""[\s,;"]*+(?:{_HASH}|```\w*\s*$|$)""")
_COMMENT = re.compile(rf"""(?<![^\s,;])"?{_HASH}""")


class Lines:
    """An iterator of lines that knows its place, and can take the last one back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.number = 0
        self._lines = iter(lines)
        self._returned: str | None = None

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        if self._returned is not None:
            line, self._returned = self._returned, None
            self.number += 1
            return line
        line = next(self._lines)
        self.number += 1
        if len(line) > LONGEST_TEXT:
            raise BadInput(f"A line may be at most {LONGEST_TEXT:,} characters long.")
        if "\0" in line:
            raise BadInput(
                "This is not text, or is damaged: it holds a zero byte. "
                "Save a workbook as CSV, and unpack an archive."
            )
        if self.number > MOST_LINES:
            raise BadInput(f"A file of deals may have at most {MOST_LINES:,} lines.")
        return plain(line).rstrip("\r\n")

    def put_back(self, line: str) -> None:
        self._returned = line
        self.number -= 1

    def next_filled(self) -> str | None:
        """The next line that is more than separators and a comment."""
        return next((line for line in self if not is_blank(line)), None)


def plain(text: str) -> str:
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    return text if text.isascii() else _NO_BREAK_GROUPING.sub("_", text).translate(_PLAIN)


def is_blank(line: str) -> bool:
    return _BLANK.match(line) is not None and _BLANK.match(respelt(line)) is not None


def uncommented(line: str) -> str:
    """A line without its comment, or the empty cells with which spreadsheets pad it."""
    return split_comment(line)[0].strip().strip(" \t,;")


def split_comment(line: str) -> tuple[str, str]:
    """A line, with its deals respelt, and the comment that follows its `#`."""
    line = respelt(line)
    start = _COMMENT.search(line) if "#" in line else None
    return (line[: start.start()], line[start.end() :]) if start else (line, "")
