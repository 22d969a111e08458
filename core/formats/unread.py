"""The parts of a file that give no deal and no rule. None is passed over in silence."""

import re
from collections.abc import Callable, Mapping

from klondike.core.errors import BadInput, quoted
from klondike.core.formats.fields import OUR_NAMES
from klondike.core.formats.stated_rules import Stated, is_only_rules, mentions_rules

_MOST_NOTES = 50
# Columns that may well hold only 1s and 3s, and are not the mode.
_COUNTS = {"", "id", "index", "row", "rank", "score", "stars", "rating", "level", "hints", "wins"}


class Unread:
    """Names each kind of skipped text once, and watches unread columns for rules."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._said: set[str] = set()
        # The values of each column that has held nothing but 1s and 3s; None for the others.
        self._values: dict[str, set[str] | None] = {}

    def title(self, text: str, rules: Stated) -> None:
        taken = f", and gives the deals under it {rules}" if str(rules) else ", and is skipped"
        self._once(text, f"{quoted(text)} is taken as a title{taken}.")

    def comment(self, text: str) -> None:
        if mentions_rules(text[:200]):
            self._once("# rules", f"{quoted('#' + text)} is a comment, so its rules are not used.")
        elif re.match(r"(?:ms)?[0-9]", text):
            self._once("# deal", f"{quoted('#' + text)} is taken as a comment, not as a deal.")

    def caption(self, text: str) -> None:
        note = f"{quoted(text)} is taken as the caption of the cards under it, not as a deal."
        self._once("# caption", note)

    def solver_output(self, text: str) -> None:
        self._once("# solver", f"{quoted(text)} and the solver's other results are skipped.")

    def watch(self, kind: str, fields: Mapping[str, object]) -> None:
        """Take note of the columns of a row, or the keys of a record, that are not read."""
        for name in sorted(fields.keys() - OUR_NAMES):
            if not (value := str(fields[name]).strip()):
                continue
            self._once(f"{kind} {name}", f"The {kind} {quoted(name)} is skipped.")
            if "draw" in fields:
                continue
            if is_only_rules(value):
                raise BadInput(
                    f"The {kind} {quoted(name)} gives rules, {quoted(value)}: name it `draw`."
                )
            if name not in _COUNTS and (values := self._values.setdefault(name, set())) is not None:
                self._values[name] = values | {value} if value in ("1", "3") else None

    def check_modes(self) -> None:
        """For the end of a file in which no title gave the mode."""
        for name, values in self._values.items():
            if values and "3" in values:
                raise BadInput(
                    f"{quoted(name)} holds only 1s and 3s, so it may be the mode. If so, name it "
                    "`draw`; if not, begin the file with the line `Draw 1` or `Draw 3`."
                )

    def _once(self, key: str, note: str) -> None:
        if key not in self._said and len(self._said) < _MOST_NOTES:
            self._said.add(key)
            self._say(note)
