"""Placing rolls and spending points. Every function returns new scores, in the same order."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from rules.d100.tables import HIGHEST, LOWEST
from rules.parsing.numbers import within
from rules.parsing.text import fold, listed, require_distinct, resolve
from rules.refusal import Refusal

Scores = dict[str, int]


def spend_evenly(scores: Scores, total: int) -> Scores:
    """Hand out what is left of the total, round and round, to every score with room."""
    scores = dict(scores)
    while left := total - sum(scores.values()):
        with_room = [name for name in scores if scores[name] < HIGHEST][:left]
        for name in with_room:
            scores[name] = min(scores[name] + left // len(with_room), HIGHEST)
    return scores


def even(names: Sequence[str], total: int) -> Scores:
    return spend_evenly(dict.fromkeys(names, LOWEST), total)


def specialist(names: Sequence[str], favoured: Sequence[str], total: int) -> Scores:
    """Fill the favoured scores to the top, one after another."""
    scores = dict.fromkeys(names, LOWEST)
    for name in favoured:
        scores = nudge(scores, name, HIGHEST, total)
    return scores


def nudge(scores: Scores, name: str, amount: int, total: int) -> Scores:
    """Move one score as far towards the amount as its limits and the points left allow."""
    highest = min(HIGHEST, scores[name] + total - sum(scores.values()))
    return scores | {name: max(LOWEST, min(scores[name] + amount, highest))}


def best_first(scores: Scores, order: Sequence[str]) -> Scores:
    """The same rolls, with the highest on the first name in the order."""
    return scores | dict(zip(order, sorted(scores.values(), reverse=True), strict=True))


def swap(scores: Scores, first: str, second: str) -> Scores:
    return scores | {first: scores[second], second: scores[first]}


def read_numbers(text: str, names: Sequence[str], aliases: Mapping[str, str]) -> Scores:
    """Read `70 80 60 …` in order, or `str 80, con 70` for just the scores named."""
    known = "|".join(re.escape(fold(name)) for name in sorted(names, key=len, reverse=True))
    word = r"[^\W\d_]+"
    pattern = rf"(?<![^\W\d])({known})(?![^\W\d])|(\d+)|({word}(?:[ /'-]{word})*)"
    tokens = [
        int(number[:9]) if number else name or other
        for name, number, other in re.findall(pattern, fold(text).replace(" and ", ", "))
    ]
    numbers = [token for token in tokens if isinstance(token, int)]
    labels = [token for token in tokens if isinstance(token, str)]
    if not labels:
        if len(numbers) != len(names):
            raise Refusal(
                f"That is {len(numbers)} numbers. Give {len(names)}, for {listed(names)} in that "
                f"order, or name them, as in “{names[0]} 80”."
            )
        return dict(zip(names, numbers, strict=True))
    meant = [resolve(label, names, "score", aliases) for label in labels]
    if len(labels) != len(numbers) or labels not in (tokens[::2], tokens[1::2]):
        raise Refusal(f"Give one whole number for each name, as in “{names[0]} 80, {names[1]} 70”.")
    require_distinct(meant)
    return dict(zip(meant, numbers, strict=True))


def buy(scores: Scores, typed: Scores, total: int) -> Scores:
    for name, value in typed.items():
        within(value, name, LOWEST, HIGHEST)
    scores = scores | typed
    if (over := sum(scores.values()) - total) > 0:
        raise Refusal(f"That makes {total + over}, which is {over} over your {total} points.")
    return scores


def place(scores: Scores, typed: Scores) -> Scores:
    """Put the named rolls where they are asked for; the rest move only if they must."""
    if Counter(typed.values()) - Counter(scores.values()):
        rolls = listed([str(roll) for roll in sorted(scores.values(), reverse=True)])
        raise Refusal(f"Use each of your rolls once: {rolls}.")
    for name, value in typed.items():
        if scores[name] != value:
            holder = next(n for n in scores if scores[n] == value and typed.get(n) != value)
            scores = swap(scores, name, holder)
    return scores
