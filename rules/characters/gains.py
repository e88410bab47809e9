"""Money, where a GM approves it: what a change gains, and giving that later.

No file says which numbers are money, so it is any that could grow without bound. Spending is never
a gain, and nor is refilling something up to a maximum that it already had.
"""

from collections.abc import Mapping

from rules import limits
from rules.characters.character import Character, Counter
from rules.parsing.names import spelled_as
from rules.parsing.numbers import within
from rules.play import trackers
from rules.refusal import Refusal

VERB = "gain"


def between(before: Character, after: Character) -> tuple[dict[str, str], str] | None:
    """What one `/track` gained: the fields that `give` takes, and a few words."""
    for rule in trackers.held(after):
        more = after.trackers[rule.id] - before.trackers[rule.id]
        if more > 0 and not (rule.max or rule.dead_at or rule.down_at):
            return {"tracker": rule.id, "by": str(more)}, f"{rule.name} {more:+,}"
    for name, now in after.counters.items():
        was = before.counters.get(name, Counter(value=0))
        more = now.value - was.value
        fields, words = {"counter": name, "by": str(more)}, f"{name} {more:+,}"
        is_capped = bool(was.maximum and now.maximum and now.maximum <= was.maximum)
        if was.maximum != now.maximum and not is_capped:
            limit = f"maximum {now.maximum:,}" if now.maximum else "no maximum"
            return fields | {"maximum": str(now.maximum or 0)}, f"{words}, {limit}"
        if more > 0 and not is_capped:
            return fields, words
    return None


def give(character: Character, fields: Mapping[str, str]) -> None:
    more = int(fields["by"])
    if "counter" in fields:
        name = spelled_as(fields["counter"], character.counters)
        held = character.counters.get(name, Counter(value=0))
        maximum = int(fields.get("maximum", held.maximum or 0)) or None
        value = within(held.value + more, name, 0, maximum or limits.NUMBER)
        character.counters[name] = Counter(value=value, maximum=maximum)
    elif rule := character.game.trackers.get(fields["tracker"]):
        value = character.trackers[rule.id] + more
        highest = rule.highest(character.values)
        trackers.set_value(character, rule, within(value, rule.name, rule.lowest, highest))
    else:
        raise Refusal("A new version of the game has dropped that.")
