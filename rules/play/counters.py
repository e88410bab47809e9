"""Counters that a table makes up, such as gold or armour, each perhaps with a maximum."""

import re

from rules import limits
from rules.characters.character import Character, Counter
from rules.dice import Dice
from rules.history.events import Detail, Event
from rules.parsing.numbers import parse_number
from rules.parsing.text import checked, fold, tidy
from rules.play.amounts import read_amount
from rules.play.names import numbers_of, require_legal_names
from rules.refusal import Refusal

REMOVE = ("remove", "delete")
_MAXIMUM = re.compile(
    r"(?:=? ?(?P<value>\d[\d,]*)(?: ?/ ?| of |,? max(?:imum)? ?)|max(?:imum)? ?=? ?)"
    r"(?P<maximum>\d[\d,]*|none)"
)
_NAME_THEN_CHANGE = re.compile(r"(.+?)(?:[ :]+(?=[-+=−]? ?\d|max\b)(.*))?", re.I)


def sets_maximum(typed: str) -> bool:
    return _MAXIMUM.fullmatch(fold(typed)) is not None


def split_new(typed: str) -> tuple[str, str]:
    """`Gold 50` or `Armour 3/3` as a name and a change."""
    found = _NAME_THEN_CHANGE.fullmatch(tidy(typed))
    if not found or not any(map(str.isalpha, found[1])):
        raise Refusal("Give the counter a name and a number, as in Gold 50 or Armour 3/3.")
    change = found[2] or "+0"
    return found[1], f"={change}" if change[0].isdigit() else change


def track(character: Character, name: str, typed: str, dice: Dice) -> Event:
    """Change a counter, making it if the character has none of that name."""
    name, held = checked(name, limits.LABEL), character.counters.get(name)
    if held and fold(typed) in REMOVE:
        del character.counters[name]
        return Event("counter", name, [Detail("changed", name, held.value)], "removed")
    if held is None:
        require_legal_names(character, character.conditions, [*character.counters, name])
    was = held or Counter(value=0)
    if found := _MAXIMUM.fullmatch(fold(typed)):
        counter = character.counters[name] = _with_maximum(held, name, found)
        if counter == held:
            # Not a refusal, which would stop the same change for the rest of a party.
            return Event("counter", name, [], "unchanged")
        details = [
            Detail("changed", name, was.value if held else None, counter.value),
            Detail("changed", "Maximum", was.maximum, counter.maximum),
        ]
        details = [detail for detail in details if detail.before != detail.after]
        return Event("counter", name, details, "changed" if held else "added")
    amount = read_amount(typed, dice, numbers_of(character)).signed()
    value = amount.applied(name, was.value, 0, was.maximum or limits.NUMBER)
    character.counters[name] = Counter(value=value, maximum=was.maximum)
    details = [Detail("number", name, was.value, value, amount.roll), *amount.why]
    details += [] if held else [Detail("new_counter", name)]
    return Event("track", name, details, amount.change.operator, {"amount": amount.change.amount})


def _with_maximum(held: Counter | None, name: str, found: re.Match[str]) -> Counter:
    maximum = None
    if found["maximum"] != "none":
        maximum = parse_number(found["maximum"], "The maximum", 1, limits.NUMBER)
    if found["value"]:
        value = parse_number(found["value"], name, 0, maximum or limits.NUMBER)
    else:
        value = min(held.value, maximum or held.value) if held else maximum or 0
    return Counter(value=value, maximum=maximum)
