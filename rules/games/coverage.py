"""Which results the rows of a table cover."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rules import limits
from rules.dice import Expression
from rules.games.fields import Path, Problem
from rules.games.notation import Span
from rules.games.tables import results_of
from rules.parsing.text import listed
from rules.sheet import Fact


def written(low: int, high: int) -> str:
    if high == limits.NUMBER:
        return f"{low}+"
    if low == -limits.NUMBER:
        return f"{high} or less"
    return str(low) if low == high else f"{low}{'–' if low >= 0 else ' to '}{high}"


def spoken(span: Span) -> str:
    """“2 or 3”, or “7–9”."""
    parts = (f"{a} or {b}" if b == a + 1 else written(a, b) for a, b in span.intervals)
    return ", ".join(parts)


def as_facts(rows: Iterable[tuple[Span, str]]) -> list[Fact]:
    """From the lowest, with neighbours that say the same thing joined."""
    merged: list[tuple[int, int, str]] = []
    for (low, high), text in sorted(
        (part, str(text)) for span, text in rows for part in span.intervals
    ):
        if merged and merged[-1][1:] == (low - 1, text):
            low = merged.pop()[0]
        merged.append((low, high, text))
    return [Fact(written(low, high), text) for low, high, text in merged]


def problems(
    path: Path, spans: Iterable[Span], dice: Expression | None = None
) -> Iterator[Problem]:
    """Gaps, overlaps, and rows that the dice can never give.

    Where the result depends on a score, the end rows take whatever lies beyond them.
    """
    spans = list(spans)
    intervals = sorted((interval, span) for span in spans for interval in span.intervals)
    results = results_of(dice) if dice else None
    gaps, (_, reached), furthest = [], *intervals[0]
    for (low, high), span in intervals[1:]:
        if low <= reached:
            both = f"{furthest} and {span} both cover {written(low, min(high, reached))}"
            yield Problem(path, f"The rows {both}. Each result needs exactly one row.")
        elif low > reached + 1:
            gaps.append(written(reached + 1, low - 1))
        if high > reached:
            reached, furthest = high, span
    if dice and results:
        gaps, unused = _against(results, spans, "!" in dice.text)
        if unused:
            fix = "Remove that row, or change the dice."
            fix = "On its own, 00 means 100. For zero, write 0." if unused == ["00"] else fix
            yield Problem(path, f"{dice} never gives {listed(unused)}. {fix}")
    if gaps:
        yield Problem(path, f"No row covers {listed(gaps)}. Add a row, or widen one.")


def _against(
    results: Sequence[int], spans: list[Span], explodes: bool
) -> tuple[list[str], list[str]]:
    covered, unused = set[int](), []
    possible = set(results)
    for span in spans:
        ranges = (range(max(a, results[0]), min(b, results[-1]) + 1) for a, b in span.intervals)
        own = {
            n
            for numbers in ranges
            for n in (
                numbers if len(numbers) < len(results) else [r for r in results if r in numbers]
            )
        } & possible
        covered |= own
        unused += [] if own else [str(span)]
    last = max(covered, default=0)
    runs = [list(run) for is_gap, run in groupby(results, lambda n: n not in covered) if is_gap]
    return [written(run[0], run[-1]) for run in runs if not (explodes and run[0] > last)], unused
