"""Medical care, which clears every wound."""

from collections import ChainMap

from rules.characters.character import Character
from rules.history.events import Detail, Event
from rules.parsing.text import counted
from rules.play import trackers
from rules.refusal import Refusal


def heal(character: Character, level: int, *, is_free: bool) -> Event:
    game, rule = character.game, character.game.file.wounds
    if rule is None:
        raise Refusal(f"{game.title} has no rule for medical care. Heal with /track, as in +1d6.")
    healed = {
        name: severity
        for name, severity in character.conditions.items()
        if rule.place_of(name) or rule.says_wound(name)
    }
    if not healed:
        raise Refusal(f"{character.name} has no {rule.name} to heal.")
    own = {"worst": max(healed.values()), "total": sum(healed.values()), "level": level}
    values, care = ChainMap(own, character.values), rule.care
    time = max(care.time.expression.value(values), 0)
    cost = 0 if is_free else max(care.cost.expression.value(values), 0)
    details = [Detail("changed", name, severity, 0) for name, severity in healed.items()]
    if cost and (purse := game.tracker_named(care.paid_with or "")):
        if (held := purse.value(character.values)) < cost:
            raise Refusal(
                f"{care.name} takes {counted(time, care.unit)} and costs {cost:,}, but "
                f"{purse.name} is at {held:,}. Add some with /track, or choose free if someone "
                "else pays."
            )
        details.append(trackers.set_value(character, purse, held - cost))
    character.conditions = {n: s for n, s in character.conditions.items() if n not in healed}
    return Event("care", details=details, numbers={"time": time, "cost": cost, "level": level})
