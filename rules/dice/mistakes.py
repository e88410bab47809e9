"""What is wrong with a formula, in a GM's words, with the likely fix."""

import re
from collections import defaultdict
from itertools import accumulate

from rules.dice import limits
from rules.dice.arithmetic import Node, Ranges
from rules.dice.die import Die
from rules.dice.pool import Pool
from rules.dice.tray import require_few_enough
from rules.refusal import Refusal

_GROUPED = "Write a number without commas, as in 1000. In min and max, put a space after a comma."
_NO_COMPARING = "A formula gives a number and can’t compare. Leave the comparison out."

# The grammar would read these, but perhaps not as they were meant.
_AMBIGUITIES = [
    (r"[(,] ?(\d{1,3},\d{3}) ?[-+*/,)]", _GROUPED),
    (r"\(.*?(\d{1,3},0\d\d)\b", _GROUPED),
    (r"(! \d+)", "To add, use +. To explode on one result, leave out the space."),
    (r"d(?:\d|%|f\b)[\w<>=!]* (d(?:[4-9]|\d\d+))", "To add a die, use +. To drop dice, use dl."),
]

# Each pattern is looked for in the formula with a line break where reading it stopped. The
# first that is found gives the advice.
_ADVICE = [
    (r"\d\n,\d{3}", _GROUPED),
    (r"\n\.\d|\d\n,\d+[^)]*\Z", "Only whole numbers work. For a half, write / 2."),
    (r"\n[][{}]", "Use round brackets."),
    (r"\n\^|\* ?\n\*", "There are no powers. Multiply with a single *."),
    (r"\b(min|max) ?\([^,]*\n\)", "Give min and max two or more values, as in max(1, STR)."),
    (r"\b(floor|ceil|round) ?\n\(", "Division rounds down. To round a half up, write (STR+1)/2."),
    (r"\n,", "A comma belongs only in min or max, as in max(1, STR). To add, use +."),
    (r"[\d)] ?\nd(?![^\W\d])", "After “d” comes a number, as in 2d6 or 4d6d1."),
    (r"[\d%f)!] ?(ro?|!) ?[<>=]* ?\n", "Say which results, as in 1d6r1, 1d100r<50 or 1d6!>=5."),
    (r"[\d%f)!] ?cs ?[<>=]* ?\n", "Say which results are successes, as in 6d6cs>=5 or 6d6cs6."),
    (r"\n(drop|keep|best|highest|lowest)\b", "To drop the lowest die, write 4d6dl1 or 4d6kh3."),
    (r"d ?(\d+|%|\([^()]*\)) ?\n[<>=]", f"{_NO_COMPARING} To count successes, write 6d6cs>=5."),
    (r"\n[<>=]", _NO_COMPARING),
    (r"(^|[-+*/(,]) ?\n", "A number, dice or a score belongs there, as in 2d6 + 1."),
    (r"\n(!|(k[hl]?|d[hl]|ro?|cs)(?![^\W\d]))", "That goes straight after dice, as in 4d6kh3."),
    (r"[^\W\d] \nd ?[\d%f]", "Put a count in brackets, as in (Level)d6, or add with +."),
    (r"[^\W\d] ?\n\(", "The only functions are min and max. To multiply, put * before “(”."),
    (r"\n[\w(]", "Put +, -, * or / before it."),
    (r"\n\Z", "Finish it, as in 2d6 + 1."),
]


def check_text(plain: str) -> None:
    """Refuse what can be seen to be wrong without reading it as a formula."""
    depths = list(accumulate((c == "(") - (c == ")") for c in plain))
    if min(depths) < 0:
        raise Refusal(f"The “)” at character {depths.index(-1) + 1} has no “(”. Add or remove one.")
    if depths[-1]:
        raise Refusal("A “(” is never closed. Add the “)”.")
    if max(depths) > limits.NESTING:
        raise Refusal(f"Brackets may be up to {limits.NESTING} deep. Remove some.")
    for pattern, advice in _AMBIGUITIES:
        if found := re.search(pattern, plain, re.I):
            raise Refusal(f"“{found[1]}” could be read in two ways. {advice}")


def unreadable(plain: str, position: int) -> Refusal:
    """Explain why the parser stopped where it did."""
    marked = f"{plain[:position]}\n{plain[position:]}"
    fixes = (fix for pattern, fix in _ADVICE if re.search(pattern, marked, re.I))
    fix = next(fixes, "Remove it. The signs that work are + - * / and brackets.")
    if found := re.match(r"\w{1,20}|.", plain[position:]):
        return Refusal(f"“{found[0]}” at character {position + 1} is out of place. {fix}")
    return Refusal(f"It stops too soon. {fix}")


def check_meaning(root: Node) -> None:
    """Refuse what could not be rolled, or would mean nothing, whatever the scores are."""
    anything: Ranges = defaultdict(lambda: (-limits.PRODUCT, limits.PRODUCT))
    root.bounds(anything)  # refuses a divisor that is always zero, or a product always too large
    pools = [node for node in root.walk() if isinstance(node, Pool)]
    require_few_enough(sum(_check_pool(pool, anything) for pool in pools))


def _check_pool(pool: Pool, ranges: Ranges) -> int:
    """Returns the fewest dice that it rolls."""
    fewest, most = pool.count.bounds(ranges)
    require_few_enough(fewest)
    if most < 0:
        raise Refusal("The number of dice is below zero. To subtract dice, write -1d6.")
    if isinstance(die := pool.die, Node):
        smallest, largest = die.bounds(ranges)
        if smallest == largest or largest < 1 or smallest > limits.SIDES:
            die = Die(largest, pool.triggers)
    if isinstance(die, Die) and (idle := next(die.idle_triggers(), None)):
        raise Refusal(f"No result of “{die}” sets off “{idle}”. Change its number, or remove it.")
    places = range(limits.DICE if pool.may_explode else min(most, limits.DICE))
    for selection in pool.selections:
        if selection.number > len(places) or not (places := selection.applied_to(places)):
            raise Refusal(
                f"“{selection}” must leave at least one die, and no more than there are. "
                "Write it as in 4d6kh3 or 4d6dl1, or add other dice with +."
            )
    return max(0, fewest) * (2 if isinstance(die, Die) and die.sides == "66" else 1)
