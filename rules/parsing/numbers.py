"""Numbers as people type them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.parsing.markup import COMMAS, SEMICOLONS, without_emphasis
from rules.parsing.names import require_distinct, resolve
from rules.parsing.paste import SEPARATOR, item
from rules.parsing.shielding import shield_bracketed, shield_known
from rules.parsing.text import counted, fold, listed, tidy
from rules.refusal import Refusal

# Thousands may be grouped by any one common mark, as long as every group has three digits.
# No such number starts with a zero: 0.500 is a half.
_NUMBER = r"\d{1,12}|(?![0٠۰०])\d{1,3}(?P<mark>[,.' _٬])\d{3}(?:(?P=mark)\d{3}){0,2}"
_CHANGE = re.compile(rf"([+=-]?) ?([+-]?) ?({_NUMBER})")

_LETTER = r"[^\W\d_]"
# Vowel signs are not letters to `re`, so a word runs on to a digit, a space or punctuation.
_WORD = rf"{_LETTER}[^\s\d!-@\[-`{{-~{COMMAS}{SEMICOLONS}。]*+"
_LABEL = rf"{_WORD}(?:[ /'.:&(-]{{1,3}}{_WORD})*+"
_SCORE = r"(?:(?<![\w)])-)?\d+"
_STRAY_AND = re.compile(r"(?:^| )and$")
_DECIMAL = re.compile(r"(?<![\d.])\d++\.\d++(?!\.\d)")
_DASHED = re.compile(rf"(?:(?<={_LETTER})|(?<=\)))(?:- ?| - )(?=\d)")
_LINE_NUMBER = re.compile(r"(?m)^ *\d\d?[.)] +(?=[^\d\s]|\d+\s*$)")

_SIGNS = "+=−–—‐‑＋＝－-"
_SEVERITY = re.compile(
    rf"(?:(?<=[^\d.{_SIGNS}])|(?<=[^\d]\.))([ :：]{{0,3}})[(\[]?"
    rf"((?:[{_SIGNS}] ?){{0,2}}\d++)[)\]]?(?:\.?$|(?P<more> (?:[&/] )?)(?={_LETTER}))"
)
_BEFORE_SEVERITY = re.compile(rf"(?=[ :,({_SIGNS}]{{1,4}}\d)")
_NO_SEVERITY = "Give each condition a name and a severity, as in: Wounded 2, Tired 1"


class Change(NamedTuple):
    """`+2`, `-3`, `=10`, or a bare `10`, whose operator is empty."""

    operator: str
    amount: int

    @property
    def is_relative(self) -> bool:
        return self.operator in ("+", "-")

    def applied_to(self, value: int) -> int:
        if self.operator == "+":
            return value + self.amount
        return value - self.amount if self.operator == "-" else self.amount


def parse_change(text: str) -> Change:
    found = _CHANGE.fullmatch(fold(text))
    if not found or (found[2] and found[1] != "="):
        raise Refusal(f"“{tidy(text[:20])}” is not a whole number. Try +2, -3 or =10.")
    return Change(found[1], int(found[2] + re.sub(r"\D", "", found[3])))


def parse_number(text: str, label: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(rf"{'[+-]? ?' if lowest < 0 else ''}(?:{_NUMBER})", fold(text)):
        raise Refusal(f"{label} must be a whole number from {lowest:,} to {highest:,}.")
    return within(parse_change(text).applied_to(0), label, lowest, highest)


def within(value: int, label: str, lowest: int, highest: int) -> int:
    if not lowest <= value <= highest:
        raise Refusal(f"{label} must be from {lowest:,} to {highest:,}, not {value:,}.")
    return value


def read_scores(
    text: str, names: Sequence[str], aliases: Mapping[str, str] = {}, now: Iterable[int] = (10, 10)
) -> dict[str, int]:
    """Read `70 80 60 …` in order, or `str 80, con -1` for just the scores named.

    A refusal takes its example from the scores as they are `now`, so that it is a legal one.
    """
    # A form opens with this layout, which must read back whatever the names hold.
    as_offered = ", ".join(rf"{re.escape(name)} (-?\d{{1,12}})" for name in names)
    if found := re.fullmatch(as_offered, text.strip()):
        return dict(zip(names, map(int, found.groups()), strict=True))

    example = ", ".join(map("{} {}".format, names[:2], now))
    unpaired = Refusal(f"Give one whole number for each name, as in “{example}”.")
    tokens = _tokens(fold(_LINE_NUMBER.sub("", text)), names)
    if tokens is None:
        raise unpaired
    numbers = [token for token in tokens if isinstance(token, int)]
    labels = [token for token in tokens if isinstance(token, str)]
    if not labels:
        if len(numbers) != len(names):
            raise Refusal(
                f"That is {counted(len(numbers), 'number')}. Give {len(names)}, for "
                f"{listed(names)} in that order, or name them, as in “{example}”."
            )
        return dict(zip(names, numbers, strict=True))
    if len(labels) != len(numbers) or labels not in (tokens[::2], tokens[1::2]):
        raise unpaired
    # One label more than there are names is enough to find the fault.
    meant = [resolve(label, names, "score", aliases) for label in labels[: len(names) + 1]]
    require_distinct(meant)
    return dict(zip(meant, numbers, strict=True))


def _tokens(text: str, names: Sequence[str]) -> list[str | int] | None:
    """The labels and numbers in order, or nothing if a number is not a sensible whole one."""
    keys = sorted({key for key in map(fold, names) if key.strip(" -0123456789")}, key=len)
    known = "|".join(map(re.escape, reversed(keys))) or "(?!)"
    # A name that holds a number counts only where its own number can still follow or has gone.
    pattern = (
        rf"(?<!{_LETTER})((?:{known})(?:(?<!\d)|(?!\d))(?=[ :=(+-]*+\d)|(?:{known})(?! ?\w))"
        rf"|({_SCORE})|(and\b|{_LABEL})"
    )
    tokens: list[str | int] = []
    dashed: list[int] = []
    for found in re.finditer(pattern, text):
        name, number, label = found.groups()
        if not number:
            tokens += filter(None, [name or _STRAY_AND.sub("", label)])
            if _DASHED.match(text, found.end()):
                dashed.append(len(tokens))
        elif len(number) > 12 or _DECIMAL.match(text, found.end() - len(number.lstrip("-"))):
            return None
        else:
            tokens.append(int(number))
    return _with_dashes_read(tokens, dashed, text)


def _with_dashes_read(tokens: list[str | int], dashed: list[int], text: str) -> list[str | int]:
    """The dash in `STR-15` only joins, but in `STR+2 DEX-1` it is a minus sign."""
    values = {
        at: value for at in dashed if at < len(tokens) and isinstance(value := tokens[at], int)
    }
    if not any(values.values()) or max(values.values()) >= 10:
        return tokens
    if not re.search(r"\+\d|[ :=]-\d", text):
        at = max(values, key=values.__getitem__)
        name, value = tokens[at - 1], values[at]
        raise Refusal(f"Is that dash a minus sign? Write “{name} -{value}” or “{name} {value}”.")
    return [-values[at] if at in values else token for at, token in enumerate(tokens)]


def read_conditions(text: str, known: Iterable[str] = ()) -> list[tuple[str, Change]]:
    """Read `Wounded 3, Tired +1`. A `known` name may hold commas and numbers."""
    joined = shield_known(",".join(map(tidy, text.splitlines())), known, _BEFORE_SEVERITY)
    joined = shield_bracketed(without_emphasis(joined))
    # A comma before the number, as in “Wounded, 2”, separates nothing.
    joined = re.sub(rf"(?<=[^\d ,]) ?, ?(?=[{_SIGNS}]?\d)", " ", joined)
    conditions = []
    for part in filter(item, SEPARATOR.split(joined)[::2]):
        part, done = part.strip(), 0
        severities = list(_SEVERITY.finditer(part))
        for found in severities:
            # “Stage 2 Burn: 3” and “H1N1 flu 2” are one condition each.
            is_set_off = found[1] or not found[2][0].isdigit()
            lacks_colon = ":" in severities[-1][1] and ":" not in found[1]
            if found["more"] and (lacks_colon or not is_set_off):
                continue
            if not (name := item(part[done : found.start()])):
                raise Refusal(_NO_SEVERITY)
            conditions.append((name, parse_change(found[2])))
            done = found.end()
        if part[done:]:
            raise Refusal(_NO_SEVERITY)
    if not conditions:
        raise Refusal(_NO_SEVERITY)
    return conditions
