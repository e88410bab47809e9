"""What `/track` does: finding the tracker, counter or condition that is meant, and changing it."""

from difflib import get_close_matches

from rules.characters.character import Character
from rules.dice import Dice
from rules.history.events import Detail, Event
from rules.parsing.names import matching, resolve, spelled_as
from rules.parsing.text import fold, tidy
from rules.play import conditions, counters, trackers
from rules.play.amounts import read_amount
from rules.play.names import NEW_CONDITION, NEW_COUNTER, numbers_of
from rules.refusal import Refusal

# “hpp” is a slip for HP, and “XP” is not.
_SLIP = 0.8


def names(character: Character) -> list[str]:
    """What can be changed, and the two ways to add to that."""
    held = [rule.name for rule in trackers.held(character)]
    held += [*character.counters, *character.conditions]
    return list(dict.fromkeys([*held, NEW_CONDITION, NEW_COUNTER]))


def _aliases(character: Character) -> dict[str, str]:
    aliases = {alias: rule.name for rule in trackers.held(character) for alias in rule.aliases}
    return aliases | {f"{new}s": new for new in (NEW_CONDITION, NEW_COUNTER)}


def spellings(character: Character) -> list[str]:
    return [*names(character), *_aliases(character)]


def knows(character: Character, what: str) -> bool:
    return bool(matching(what, spellings(character)))


def is_built_in(character: Character, what: str) -> bool:
    """Whether it is one of the game's own trackers, which nobody else should get as a counter."""
    rules = trackers.held(character)
    return bool(matching(what, [name for rule in rules for name in (rule.name, *rule.aliases)]))


def track(
    character: Character, what: str, typed: str, dice: Dice, like: Character | None = None
) -> Event:
    """In a group, `like` is one who has it. Any who lack it get the same name and the same kind."""
    rule = character.game.file.wounds
    is_number = is_built_in(character, what) or bool(matching(what, character.counters))
    if rule and rule.place_of(what) and not is_number:
        return _change_condition(character, what, typed, dice)
    if rule and fold(what) == fold(rule.name) and typed.strip()[:1].isalpha() and not is_number:
        return conditions.add(character, typed, dice)
    if not knows(character, what):
        if like:
            name = resolve(what, names(like), "tracker", _aliases(like))
            start = _change_condition if name in like.conditions else _start_counter
            return start(character, name, typed, dice)
        if not _is_a_slip(character, what):
            return _start_counter(character, what, typed, dice)
    name = resolve(what, names(character), "tracker", _aliases(character))
    if tracker := next((t for t in trackers.held(character) if t.name == name), None):
        return trackers.track(character, tracker, read_amount(typed, dice, numbers_of(character)))
    if name in character.conditions:
        return _change_condition(character, name, typed, dice)
    if name == NEW_CONDITION:
        return conditions.add(character, typed, dice)
    if name not in character.counters:
        name, typed = counters.split_new(typed)
    return counters.track(character, spelled_as(name, character.counters), typed, dice)


def _is_a_slip(character: Character, what: str) -> bool:
    known = map(fold, spellings(character))
    return bool(get_close_matches(fold(what), list(known), cutoff=_SLIP))


def _change_condition(character: Character, name: str, typed: str, dice: Dice) -> Event:
    typed = "=0" if fold(typed) in (*counters.REMOVE, "clear") else typed
    amount = read_amount(typed, dice, numbers_of(character))
    rolled = [Detail("dice", roll=amount.roll)] if amount.roll else []
    return conditions.change(character, [(name, amount.change)], [*rolled, *amount.why])


def _start_counter(character: Character, what: str, typed: str, dice: Dice) -> Event:
    if not (fold(typed).startswith(("+", "=")) or counters.sets_maximum(typed)):
        what = tidy(what)[:40]
        raise Refusal(
            f"There is no tracker called “{what}”. Try {', '.join(names(character)[:10])}. To "
            f"start it as a counter, change it by +5, =5 or 5/10. For a condition, choose "
            f"{NEW_CONDITION} and write: {what} 2"
        )
    return counters.track(character, what, typed, dice)
