"""The parts of a file that give no deal and no rule. None is passed over in silence."""

import re
from collections.abc import Callable, Mapping

from klondike.core.errors import BadInput, quoted
from klondike.core.formats.entry import Entry
from klondike.core.formats.fields import OUR_NAMES
from klondike.core.formats.stated_rules import Stated, mentions_rules, stated_rules, without_rules
from klondike.core.formats.titles import Titles

_MOST_NOTES = 50
_SEARCHED_FOR_RULES = 200  # characters of a comment or a cell
# What follows the `#` of a deal number, as opposed to a comment's.
NUMBER_START = re.compile(r"(?:ms)?[0-9]", re.I)
# Columns that may well hold only 1s and 3s, and are not the mode.
_COUNTS = {"", "id", "index", "row", "rank", "score", "stars", "rating", "level", "hints", "wins"}


class Unread:
    """Names each kind of skipped text once, and watches unread columns for rules."""

    def __init__(self, say: Callable[[str], None], titles: Titles) -> None:
        self._say, self._titles = say, titles
        self._said: set[str] = set()
        # The values of each column that has held nothing but 1s and 3s; None for the others.
        self._values: dict[str, set[str] | None] = {}

    def title(self, text: str, rules: Stated) -> None:
        taken = f", and gives the deals under it {rules}" if str(rules) else ", and is skipped"
        self._once(text, f"{quoted(text)} is taken as a title{taken}.")

    def comment(self, text: str) -> None:
        if NUMBER_START.match(text):
            self._once(f"#{text}", f"{quoted('#' + text)} is taken as a comment, not as a deal.")
        elif mentions_rules(text[:_SEARCHED_FOR_RULES]):
            self._once("# rules", f"{quoted('#' + text)} is a comment, so its rules are not used.")

    def bare_number(self, number: int, label: str) -> None:
        theirs = f"{label.partition(':')[0]}:{number}"
        note = f"{number} is taken as a deal of ours, beside {label}. The other's is `{theirs}`."
        self._once("# bare", note)

    def caption(self, text: str) -> None:
        note = f"{quoted(text)} is taken as the caption of the cards under it, not as a deal."
        self._once("# caption", note)

    def solver_output(self, text: str) -> None:
        self._once("# solver", f"{quoted(text)} and the solver's other results are skipped.")

    def watch(self, kind: str, fields: Mapping[str, object], entry: Entry) -> None:
        """Take note of the columns of a row, or the keys of a record, that `entry` leaves out."""
        if label := fields.get("label"):
            self._check_rules(f"The {kind} 'label'", str(label), fields, entry)
        for name in sorted(fields.keys() - OUR_NAMES):
            if not (value := str(fields[name]).strip()):
                continue
            self._once(f"{kind} {name}", f"The {kind} {quoted(name)} is skipped.")
            self._check_rules(f"The {kind} {quoted(name)}", value, fields, entry)
            if "draw" in fields or name in _COUNTS:
                continue
            if (values := self._values.setdefault(name, set())) is not None:
                self._values[name] = values | {value} if value in ("1", "3") else None

    def check_modes(self) -> None:
        """For the end of the file."""
        for name, values in self._values.items():
            if values and "3" in values and not self._titles.rules.draw:
                raise BadInput(
                    f"{quoted(name)} holds only 1s and 3s, so it may be the mode. If so, name it "
                    "`draw`; if not, begin the file with the line `Draw 1` or `Draw 3`."
                )

    def _check_rules(
        self, place: str, value: str, fields: Mapping[str, object], row: Entry
    ) -> None:
        """Refuse rules that the deal will not get. A remark that speaks of them is only named."""
        text = value[:_SEARCHED_FOR_RULES].replace("'", "")
        if not mentions_rules(text) or not (field := self._missed_rule(text, fields, row)):
            return
        other_words = re.findall(r"(?i)\b(?!klondike|solitaire)\w+", without_rules(text))
        if len(other_words) <= 1 or text.startswith(("{", "[")):
            raise BadInput(f"{place} gives rules, {quoted(value)}. Give them under `{field}`.")
        self._once(f"{place} rules", f"{place} speaks of rules that are not used: {quoted(value)}.")

    def _missed_rule(self, text: str, fields: Mapping[str, object], row: Entry) -> str | None:
        """The field that a text has another value for than the deal gets, if the row lacks it."""
        try:
            stated, titled = stated_rules(text), self._titles.rules
        except BadInput:  # such as `lost on turn 12`
            return None
        draw = row.draw or titled.draw
        if stated.draw not in (None, draw) and not row.draw:
            return "draw"
        differs = stated.passes_in(draw or 1) != (row.passes or titled.passes_in(draw))
        return "passes" if stated.gives_limit and differs and "passes" not in fields else None

    def _once(self, key: str, note: str) -> None:
        if key not in self._said and len(self._said) <= _MOST_NOTES:
            self._said.add(key)
            self._say(note if len(self._said) <= _MOST_NOTES else f"{note} No more will be named.")
