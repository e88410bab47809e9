"""Quick foes, from a line such as `3 bandits, skill 55, hp 20`.

A foe is a character with no trackers and one skill, which no limit of a player's character binds.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from rules import limits
from rules.characters.character import Character, Counter
from rules.dice import Dice, name_key, parse
from rules.dice.expression import plain_signs
from rules.games.numbers import ANY_SCORE, Score
from rules.history.events import Event
from rules.parsing.numbers import within
from rules.parsing.text import checked, fold, listed, tidy
from rules.play import counters, tracking
from rules.play.amounts import read_amount
from rules.play.checks import RollUnder
from rules.play.fights.attacks import require_no_damage
from rules.play.fights.harm import damage, harmed_tracker, health_name
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.games.game import Game

SKILL = "Skill"
_COUNT = re.compile(r"(\d{1,6}) ?[x×]? (.+)|(.+?) [x×] ?(\d{1,6})", re.I)
_VALUE = r"[-+]?(?:\d*d\d+|\d+)(?: ?[-+] ?(?:\d*d\d+|\d+))*+%?"
_SINGULARS = [
    (r"([lr]|ie)ves$", r"\1f"),
    (r"(ar|em|ir|mm|rp|sp|tr|ut)ies$", r"\1y"),
    (r"(ch|sh|ss|x)es$", r"\1"),
    (r"men$", "man"),
    (r"(?<![su])s$", ""),
]


class Foe(NamedTuple):
    character: Character
    damage: str
    initiative_bonus: int


def example(game: Game) -> str:
    skill = f", skill {_fair_skill(game)}" if game.check else ""
    harm = f", {health_name(game).lower()} 20, damage 1d6"
    return f"3 bandits{skill}{'' if game.file.attack.wounds else harm}"


def _fair_skill(game: Game) -> int:
    """One that succeeds about half the time, where that is plain from the dice."""
    if game.skills.range[0] > 1:
        return min(55, sum(game.skills.range) // 2)
    if isinstance(game.check, RollUnder) and not game.check.dice.expression.names:
        return sum(game.check.dice.expression.bounds({})) // 2
    return 1


def _keys(game: Game) -> dict[str, str]:
    """Each word that may stand beside a number, with what it means."""
    tracker = harmed_tracker(game)
    keys = {name_key(n): s.id for s in game.scores.values() for n in (s.id, s.name, s.long) if n}
    words = {
        ":skill": ["skill rank", "skill", "rank"],
        ":health": ["hp", "hit points", *([tracker.name, *tracker.aliases] if tracker else [])],
        ":armour": ["armour", "armor", *game.file.attack.armour],
        ":damage": ["damage", "dmg"],
        ":initiative": ["initiative", "init"],
    }
    return keys | {name_key(word): meaning for meaning, some in words.items() for word in some}


def _split(game: Game, line: str) -> tuple[str, dict[str, str]]:
    """The name, and what is said after it. Commas are optional, and `20 hp` is `hp 20`."""
    keys, text = _keys(game), plain_signs(tidy(line))
    word = "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
    part = re.compile(
        rf"[ ,;:(]+(?:(?:with|and) )?(?:({word})[ :=]*({_VALUE})|({_VALUE}) ?({word}))(?!\w)", re.I
    )
    # In “Guard 2 hp 20”, the 2 belongs to the name.
    starts = (found.start() for found in re.finditer(r"[ ,;:(]+", text))
    for start in [*starts, len(text)]:
        said, end = {}, start
        while found := part.match(text, end):
            said[keys[name_key(found[1] or found[4])]] = (found[2] or found[3]).removesuffix("%")
            end = found.end()
        if not text[end:].strip(" .,;)"):
            return text[:start], said
    return text, {}


def is_a_name(game: Game, line: str) -> bool:
    """Whether the line gives no numbers, and so may name a character instead."""
    return not _split(game, line)[1]


def read(
    game: Game, house_rules: Mapping[str, int], line: str, taken: Collection[str], dice: Dice
) -> list[Foe]:
    name, said = _split(game, checked(line, limits.FOE_LINE))
    needed = {":skill": "skill"} if game.check else {}
    needed |= {} if game.file.attack.wounds else {":health": "hp"}
    if re.search(r"[,;].*\d", name):
        extras = listed(["skill", "hp", "armour", "damage", "initiative", "a stat"], "or")
        raise Refusal(f"I can’t read all of “{line[:60]}”. After the name, give {extras}.")
    lacking = [*([] if name else ["name"]), *(needed[key] for key in needed if key not in said)]
    if lacking:
        raise Refusal(
            f"“{line[:60]}” gives no {listed(lacking, 'or')}. Write it as: {example(game)}"
        )
    damage_dice = said.pop(":damage", "")
    if game.file.attack.wounds:
        require_no_damage(game, damage_dice)
    formulas = {key: parse(value) for key, value in said.items()}
    foes = []
    for own_name in _names(name, taken):
        numbers = {key: formula.roll(dice, {}).total for key, formula in formulas.items()}
        if ":health" in formulas and formulas[":health"].has_dice:
            numbers[":health"] = max(numbers[":health"], 1)
        bonus = within(numbers.pop(":initiative", 0), "Initiative", *ANY_SCORE)
        character = _made(game, house_rules, own_name, numbers)
        foes.append(Foe(character, damage_dice and parse(damage_dice).text, bonus))
    return foes


def _made(game: Game, rules: Mapping[str, int], name: str, numbers: dict[str, int]) -> Character:
    foe = Character.blank(game, rules)
    foe.name = name
    foe.skills[SKILL] = within(numbers.pop(":skill", 0), SKILL, *ANY_SCORE)
    if ":health" in numbers:
        health = within(numbers.pop(":health"), health_name(game), 1, limits.NUMBER)
        foe.counters[health_name(game)] = Counter(value=health, maximum=health)
    if ":armour" in numbers:
        armour = within(numbers.pop(":armour"), "Armour", 0, limits.NUMBER)
        foe.counters[next(iter(game.file.attack.armour), "Armour")] = Counter(value=armour)
    foe.scores = {key: within(n, game.label(key), *ANY_SCORE) for key, n in numbers.items()}
    return foe


def _names(typed: str, taken: Collection[str]) -> Iterator[str]:
    """“3 bandits” are Bandit 1 to 3, or the next three if there are bandits already."""
    count, name = 1, re.sub(r"^an? ", "", typed, flags=re.I)
    if found := _COUNT.fullmatch(name):
        count, name = int(found[1] or found[4]), found[2] or found[3]
        within(count, "The number of foes", 1, limits.COMBATANTS)
    rule = next((rule for rule in _SINGULARS if count > 1 and re.search(rule[0], name)), None)
    name = checked(re.sub(*rule, name) if rule else name, limits.LABEL)
    name, used = name[0].upper() + name[1:], set(map(fold, taken))
    if count == 1 and used.isdisjoint([fold(name), fold(f"{name} 1")]):
        yield name
        return
    numbered = (f"{name} {n}" for n in range(1 + (fold(name) in used), 2 * limits.COMBATANTS + 2))
    yield from [name for name in numbered if fold(name) not in used][:count]


def score_for(foe: Character, typed: str) -> int:
    """Its one skill, unless its line gave the stat that is asked for."""
    stat = foe.game.quantities.get(name_key(typed))
    if isinstance(stat, Score) and stat.id in foe.scores:
        return stat.modifier_at(foe.scores[stat.id], foe.values)
    return foe.skills[SKILL]


def _is_health(game: Game, what: str) -> bool:
    return _keys(game).get(name_key(what)) == ":health"


def knows(foe: Character, what: str) -> bool:
    return _is_health(foe.game, what) or tracking.knows(foe, what)


def track(
    foe: Character, what: str, typed: str, dice: Dice, like: Character | None = None
) -> Event:
    """As for a character, but its health answers to the tracker's other names, and stops at 0."""
    if _is_health(foe.game, what):
        if counters.sets_maximum(typed):
            return counters.track(foe, health_name(foe.game), typed, dice)
        return damage(foe, read_amount(typed, dice, {}).signed())
    return tracking.track(foe, what, typed, dice, like)
