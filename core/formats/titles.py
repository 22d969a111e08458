"""Lines of words above the deals: which are true titles, and what they say of the deals."""

import re

from msgspec.structs import replace

from klondike.core.errors import BadInput, quoted
from klondike.core.formats.entry import Entry
from klondike.core.formats.fields import NOTHING
from klondike.core.formats.numbers import NAMED
from klondike.core.formats.shuffles import SHUFFLES
from klondike.core.formats.stated_rules import Stated, stated_rules, without_rules
from klondike.core.formats.typed_cards import count_cards, words_of

_LONGEST_TITLE = 2000
_PROGRAM = re.compile("|".join(SHUFFLES), re.I)
# A misspelt program's number, or a digit string: damaged perhaps, but never a title.
_DEAL_LIKE = re.compile(
    rf"\W*\w+:[0-9]+\W*$|.*?[0-9]{{24}}|\W*(?:{_PROGRAM.pattern})(?::\S+|\W*[0-9]\S*)$", re.I
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th|\.)?"
_DEAL_WORD = r"(?:deal|game|seed|hand|deck|shuffle|layout|board|puzzle|number)"
# The numbers that titles have, none of which is a deal.
_TITLE_NUMBER = re.compile(
    rf"""\b(?:
      [0-9]{{4}}-[0-9]{{2}}(?:-[0-9]{{2}}(?:T[0-9:.]+Z?)?)?
    | [0-9]{{1,4}}(?P<mark>[./-])[0-9]{{1,2}}(?P=mark)[0-9]{{1,4}}
    | [0-9]{{1,2}}:[0-9]{{2}}(?::[0-9]{{2}})?
    | {_DAY}[ -]{_MONTH} | {_MONTH}\ {_DAY}
    | (?:week|round|day|page|part|set|batch|level|list|table|sheet|tier|pack|season|volume|version
        |top|first|last|best|count|total)[ :]{{0,2}}[0-9][0-9./]*(?:\ of\ [0-9]+)?
    | [0-9][0-9,]*\ (?:[a-z-]+\ ){{0,3}}(?:{_DEAL_WORD}|row|record|result)s
    | (?<=[\w,)-][ (/-])(?:19|20)[0-9]{{2}}(?:[/-][0-9]{{2,4}})?
    | 52[ -]cards? | [qv][0-9][0-9.]* | [0-9]+(?:st|nd|rd|th)
    )(?!\w)""",
    re.I | re.X,
)
_NAMES_A_DEAL = re.compile(rf"\b(?:{_DEAL_WORD}|no|nr|id)[ .:#=]*[0-9]+(?![0-9]|[-./:][0-9])", re.I)


def is_title(line: str) -> bool:
    """Whether a line is words that can be skipped. Raises BadInput if they may name a deal."""
    if len(line) > _LONGEST_TITLE or _DEAL_LIKE.match(line):
        return False
    if line.startswith("#") or line.strip('"').lower() in (*NOTHING, "inf"):
        return False
    words = words_of(line)
    cards = count_cards(words)
    if cards >= min(4, len(words)) > 0:
        return False
    unruled = without_rules(line)
    rest = _TITLE_NUMBER.sub(" ", unruled)
    if not (re.search("[0-9]", rest) or _NAMES_A_DEAL.search(unruled)):
        return bool(re.search(r"[^\W\d]{3}", line)) or not cards
    if re.match(r"\W*[0-9]", line) or NAMED.match(line.lstrip("\"'")) or cards:
        return False
    raise BadInput(
        f"{quoted(line)} may be a title or a deal. Begin a title with `# `. Write a deal as its "
        f"number alone, or after one of {', '.join(f'{program}:' for program in SHUFFLES)}"
    )


class Titles:
    """The rules that titles give to the deals under them, unless a deal has its own."""

    def __init__(self) -> None:
        self.rules = Stated()
        # A limit that is given above any mode holds for the sections of every mode.
        self._above_modes = Stated()
        self._in_use = False
        # What stands in the way of a deal with no rules of its own, and of a bare number.
        self._rules_doubt: str | None = None
        self._number_doubt: str | None = None

    def add(self, line: int, title: str) -> Stated:
        if program := _PROGRAM.search(title):
            self._number_doubt = (
                f"This may be a number of ours or, going by line {line}, of another program: "
                f"write `deal` or `{program[0].lower()}:` before it."
            )
        try:
            new = stated_rules(title)
        except BadInput as error:
            self._rules_doubt = f"The rules of this deal depend on line {line}. {error}"
            return Stated()
        # After some deals, a new mode begins a section.
        old = self._above_modes if self._in_use and new.draw else self.rules
        if not self._in_use and new.draw and old.draw not in (None, new.draw):
            self._rules_doubt = f"Line {line} gives another mode than a title above it."
        self.rules = (new if new.gives_limit else old)._replace(draw=new.draw or old.draw)
        if not self.rules.draw:
            self._above_modes = self.rules
        self._in_use = False
        return new

    def check_number(self) -> None:
        if self._number_doubt:
            raise BadInput(self._number_doubt)

    def over(self, entry: Entry) -> Entry:
        self._in_use = True
        if self._rules_doubt and not entry.draw:
            raise BadInput(self._rules_doubt)
        if not any(self.rules):
            return entry
        draw = entry.draw or self.rules.draw
        if self.rules.vegas and not draw:
            raise BadInput("A title says Vegas but not the mode: add `Draw 1` or `Draw 3` to it.")
        passes = None if entry.unlimited else entry.passes or self.rules.passes_in(draw)
        return replace(entry, draw=draw, passes=passes)
