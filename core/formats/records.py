"""JSON: our own records, Solvitaire's layouts, and lists of either, of numbers or of cards."""

import json
import re
from collections import Counter
from typing import Any

import msgspec

from klondike.core.errors import BadInput, quoted
from klondike.core.formats.entry import DEEPEST_JSON, LONGEST_TEXT, Entry
from klondike.core.formats.fields import FIELDS, check_unread, field_name, read_fields, with_rules
from klondike.core.formats.free_text import read_single
from klondike.core.formats.lines import Lines, is_blank
from klondike.core.formats.solvitaire import TABLEAU, read_solvitaire
from klondike.core.formats.tables import split_row
from klondike.core.formats.typed_cards import CARD
from klondike.core.formats.unread import Unread

# `[7H, 8S]` and Python's `['7H', '8S']` are left to be read as typed cards.
JSON_START = re.compile(rf"""\s*(?:"?\{{|\[(?!\s*'?{CARD.pattern}))""", re.I)

# Floats stay text, so that a rounded number is seen for what it is.
_DECODER = msgspec.json.Decoder(float_hook=str)
# Python writes a DataFrame's empty cell so.
_NAN = re.compile(r'(?<=":) ?NaN\b')
_TO_BRACKET = re.compile(r'(?:[^"\[\]{}#]++|"(?:[^"\\]++|\\.)*+")*+([\[\]{}#"]|$)')
_SAVED_FIELD = re.compile(rf"[{{,] ?({'|'.join(FIELDS)}): ?(\[[^\[\]]*\]|[^,}}]*)(?=[,}}])", re.I)


def read_json(first: str, lines: Lines, unread: Unread) -> list[Entry]:
    """The deals in the JSON value that begins on a line."""
    if first.lstrip().startswith('"'):
        return _read_saved_as_cells(first.strip(), unread)
    text = first if _is_flat_record(first) else _whole_value(first, lines)
    try:
        value = _DECODER.decode(_NAN.sub("null", text))
    except (ValueError, msgspec.DecodeError) as error:
        cause = re.sub(r"^JSON is malformed: | \(byte \d+\)", "", str(error))
        raise BadInput(f"The JSON is damaged: {cause}.") from None
    # The decoder would quietly keep the last of two keys.
    if text.count(":") > (len(set(map(str.lower, value))) if isinstance(value, dict) else 0):
        json.loads(text, object_pairs_hook=_check_keys, parse_int=str)
    if not isinstance(value, list) or _is_deck(value):
        return [_read_value(value, unread)]
    entries = []
    for place, item in enumerate(value, 1):
        try:
            entries.append(_read_value(item, unread))
        except BadInput as error:
            raise BadInput(f"Item {place}: {error}") from None
    return entries


def _check_keys(pairs: list[tuple[str, object]]) -> None:
    for key, count in Counter(key.lower() for key, _ in pairs).items():
        if count > 1:
            raise BadInput(f"The JSON gives {quoted(key)} twice.")


def _is_flat_record(line: str) -> bool:
    """Our own records are so, and need no slow search for their end."""
    is_one = line.startswith("{") and line.endswith("}") and line.count("{") == line.count("}") == 1
    return is_one and line.count("[") < DEEPEST_JSON and "#" not in line


def _whole_value(line: str, lines: Lines) -> str:
    """Gather lines up to the closing bracket, checking the limits before anything is built."""
    parts: list[str] = []
    depth = size = 0
    while True:
        for match in _TO_BRACKET.finditer(line):
            mark = match[1]
            if mark == '"':
                raise BadInput("The JSON is damaged: a quote is opened and never closed.")
            if mark in ("#", ""):
                line = line[: match.start(1)]
                break
            depth += 1 if mark in "[{" else -1
            if depth > DEEPEST_JSON:
                raise BadInput(f"JSON may be nested at most {DEEPEST_JSON} deep.")
            if depth == 0:
                if not is_blank(line[match.end() :]):
                    raise BadInput("The JSON is damaged: there is more after its last bracket.")
                return "\n".join([*parts, line[: match.end()]])
        parts.append(line)
        size += len(line) + 1
        if size > LONGEST_TEXT:
            raise BadInput(f"A JSON value may be at most {LONGEST_TEXT:,} characters long.")
        following = next(lines, None)
        if following is None:
            raise BadInput("The JSON is damaged: it is cut short before its last bracket.")
        line = following


def _read_saved_as_cells(line: str, unread: Unread) -> list[Entry]:
    """A line of JSON that a spreadsheet has opened and saved, whole or cut up at its commas."""
    delimiter = re.match(r'"(?:[^"]|"")*+"([,;\t])', line)
    text = ",".join(split_row(line, delimiter[1] if delimiter else ",")).rstrip(", ")
    # A cell that begins with a quote loses it. Only the first is sure to have kept them all.
    if not re.search(r"[,\[] ?[a-z]+:", text):
        return read_json(text, Lines(()), unread) if text.startswith("{") else []
    if not text.endswith("}"):
        raise BadInput("The JSON is damaged: it is cut short before its last bracket.")
    fields = _SAVED_FIELD.findall(text.replace('"', ""))
    return [read_fields({name.lower(): value for name, value in fields})]


def _is_deck(items: list[Any]) -> bool:
    return any(isinstance(item, str) and CARD.fullmatch(item.strip()) for item in items[:52])


def _read_value(value: Any, unread: Unread) -> Entry:
    if not isinstance(value, dict):
        return read_single(_as_text(value))
    named = {field_name(key): item for key, item in value.items()}
    if len(named) < len(value):
        raise BadInput("Two keys of the JSON have the same meaning: rename one.")
    check_unread(tuple(named))
    fields = {name: _as_text(named[name]) for name in FIELDS if name in named}
    if field_name(TABLEAU) in named:
        return with_rules(read_solvitaire({key.lower(): value[key] for key in value}), fields)
    entry = read_fields(fields)
    unread.watch("key", named, entry)
    return entry


def _as_text(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    if isinstance(value, list | dict):
        raise BadInput(f"{quoted(value)} is not a deal number, a deck or a mode.")
    return str(value)
