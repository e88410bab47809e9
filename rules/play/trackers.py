"""Numbers that go up and down in play. Each change is made in place, or refused before any."""

from dataclasses import replace

from rules.characters.character import Character, Values
from rules.dice import Dice
from rules.games.numbers import TrackerRule, clamped
from rules.history.events import Detail, Event
from rules.parsing.text import listed
from rules.play import wounds
from rules.play.amounts import Amount
from rules.refusal import Refusal
from rules.sheet import Tracker


def start(character: Character) -> None:
    """Fill the trackers of a new character. One that died early never got its counters."""
    values = character.values
    for rule in character.game.trackers.values():
        if rule.max or character.alive:
            character.trackers.setdefault(rule.id, rule.first_value(values))
    character.alive &= not is_dead(character)
    character.retired = character.alive and must_retire(character) is not None


def held(character: Character) -> list[TrackerRule]:
    return [rule for rule in character.game.trackers.values() if rule.id in character.trackers]


def _is_fatal(rule: TrackerRule, values: Values) -> bool:
    return rule.dead_at is not None and rule.value(values) <= values.of(rule.dead_at)


def is_dead(character: Character) -> bool:
    values = character.values
    return any(_is_fatal(rule, values) for rule in held(character))


def must_retire(character: Character) -> TrackerRule | None:
    values = character.values
    return next((r for r in held(character) if r.retires and not r.highest(values)), None)


def down(character: Character) -> list[tuple[TrackerRule, int]]:
    """The trackers that have put the character out of action, with their values."""
    values = character.values
    rules = (r for r in held(character) if r.down_at and r.value(values) <= values.of(r.down_at))
    return [(rule, rule.value(values)) for rule in rules]


def shown(character: Character) -> list[Tracker]:
    values, found = character.values, []
    for rule in held(character):
        value, state, warning = character.trackers[rule.id], "", ""
        if rule.down_at and value <= values.of(rule.down_at):
            state = rule.down
        if rule.dead_at:
            dead_at = values.of(rule.dead_at)
            state, warning = ("dead", "") if value <= dead_at else (state, f"dies at {dead_at}")
        note = f"{state}, {warning}" if state and warning else state or warning
        maximum = rule.highest(values) if rule.max else None
        found.append(Tracker(rule.name, value, maximum, note, state))
    found += [Tracker(name, c.value, c.maximum) for name, c in character.counters.items()]
    lost = {t.wounds[-1]: t.places[0].lost for t in wounds.at_limit(character)}
    return found + [
        Tracker(name, severity, note=lost.get(name) or "condition", state=lost.get(name, ""))
        for name, severity in character.conditions.items()
    ]


def set_value(character: Character, rule: TrackerRule, value: int) -> Detail:
    before = character.trackers[rule.id]
    character.trackers[rule.id] = value
    if rule.dead_at and not character.died_in_creation:
        died_of_wounds = not character.alive and wounds.are_fatal(character)
        character.alive = not (is_dead(character) or died_of_wounds)
    return Detail("number", rule.id, before, value)


def track(character: Character, rule: TrackerRule, amount: Amount) -> Event:
    change, before, was_alive = amount.signed().change, character.trackers[rule.id], character.alive
    value = amount.applied(rule.name, before, rule.lowest, rule.highest(character.values))
    details = [replace(set_value(character, rule, value), roll=amount.roll), *amount.why]
    if not (was_alive and character.alive):
        details.append(Detail("fate", before="dead") if character.alive else Detail("died"))
    return Event("track", rule.id, details, change.operator, {"amount": change.amount})


def rest(character: Character, dice: Dice) -> Event:
    values = character.values
    restful = [rule for rule in held(character) if rule.refills or rule.regains]
    if not restful:
        raise Refusal("This game has no rule for resting.")
    if not (lacking := [r for r in restful if r.value(values) < r.highest(values)]):
        others = [rule.name for rule in held(character) if rule.max and rule not in restful]
        more = f", and a rest does not restore {listed(others, 'or')}" if others else ""
        whose = listed([rule.name for rule in restful])
        raise Refusal(f"{whose}: already at the maximum{more}. There is nothing to regain.")
    details = []
    for rule in lacking:
        value, roll = rule.highest(values), None
        if rule.regains:
            roll = rule.regains.expression.roll(dice, values)
            value = min(rule.value(values) + max(roll.total, 0), value)
        changed = set_value(character, rule, value)
        details.append(
            Detail("number", rule.id, changed.before, value, roll if roll and roll.faces else None)
        )
    return Event("rest", details=details)


def follow(before: Character, character: Character) -> None:
    """After a change of scores. What was lost stays lost, but nobody is killed or revived."""
    old, new = before.values, character.values
    for rule in held(character):
        value, was, now = character.trackers[rule.id], rule.highest(old), rule.highest(new)
        if rule.dead_at and _is_fatal(rule, old):
            value = min(value, new.of(rule.dead_at))
        else:
            value += now - was if rule.follows_max else 0
            value = max(value, new.of(rule.dead_at) + 1) if rule.dead_at else value
        character.trackers[rule.id] = clamped(value, (rule.lowest, now))
        if rule.retires and character.alive and was != now and 0 in (was, now):
            character.retired = now == 0


def lower_maximum(character: Character, rule: TrackerRule, maximum: int) -> Detail:
    assert rule.max is not None
    before, score = character.clone(), character.game.score(rule.max)
    character.scores[score.id] = clamped(maximum, score.settings.range)
    follow(before, character)
    character.trackers[rule.id] = before.trackers[rule.id]
    return Detail("disaster", score.id, before.scores[score.id], character.scores[score.id])


def revive(character: Character) -> list[Detail]:
    """Raise whatever keeps a character dead or retired to the least that lets them play."""
    details = [] if character.alive else wounds.ease_until_survivable(character)
    for rule in held(character):
        values = character.values
        score = character.game.score_that_is(rule.max)
        if score and rule.retires and not rule.highest(values):
            details.append(Detail("number", score.id, character.scores[score.id], 1))
            character.scores[score.id] = character.trackers[rule.id] = 1
        elif rule.dead_at and _is_fatal(rule, values):
            awake = max(values.of(rule.dead_at), values.of(rule.down_at or rule.dead_at)) + 1
            details.append(set_value(character, rule, min(awake, rule.highest(values))))
    if is_dead(character) or must_retire(character):
        raise Refusal(f"{character.name}’s scores are too low to play. Raise them first.")
    character.alive, character.retired = True, False
    return details
