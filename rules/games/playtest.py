"""Playing a game through automatically, to find what reading its file could not."""

from collections import Counter
from random import Random
from statistics import fmean
from typing import NamedTuple

from rules.characters import edits, legality
from rules.characters.character import Character
from rules.characters.sheets import sheet_of
from rules.creation import machine, premade
from rules.creation.draft import Move, Plan
from rules.dice import Dice
from rules.games.game import Game, HouseRules
from rules.games.mistakes import Mistakes
from rules.games.numbers import Quantity
from rules.history.wording import report
from rules.library import Library
from rules.play import checkable, rolling, trackers
from rules.reference.topics import contents
from rules.refusal import Refusal

_EACH_VARIANT = 3
_TRIES_TO_SURVIVE = 200


class Figures(NamedTuple):
    """What one method's characters are like, under the default house rules."""

    method: str
    attempts: int
    deaths: int
    # Of the survivors, by name.
    means: dict[str, float]
    sample: Character


def playtest(game: Game, characters: int, seed: int = 0) -> list[Figures]:
    """Raises `Mistakes` if any method, under any one house rule, gives an illegal character."""
    dice, figures, mistakes = Dice(Random(seed)), [], []
    default, *others = game.rule_variants()
    for method in game.methods:
        rules = default
        try:
            figures.append(_figures(game, method.id, default, characters, dice))
            for rules in others:
                for _ in range(_EACH_VARIANT):
                    _play(game, method.id, rules, Plan(dice, must_survive=False))
            for make in contents(game, default, Library()).values():
                make()
        except Refusal as refusal:
            how = [method.name] if len(game.methods) > 1 else []
            setting = ", ".join([*how, *game.changed_rules(rules)])
            mistakes.append(f"Playing it through{f' ({setting})' if setting else ''}: {refusal}")
    if mistakes:
        raise Mistakes(mistakes)
    return figures


def _play(game: Game, method_id: str, rules: HouseRules, plan: Plan) -> Character:
    """One attempt, with everything drawn that a player would be shown."""
    move, plan = Move(plan.dice, plan.library), premade.for_one_attempt(game, plan)
    draft = machine.begin(game, method_id, rules, move)
    while asked := machine.prompt(draft, plan.library):
        machine.play(draft, asked, game.steps[draft.step].automatic(draft, asked, plan), move)
    character = machine.finish(draft)
    try:
        legality.require_legal(character)
    except Refusal as refusal:
        raise Refusal(
            f"A character came out illegal. {refusal} Check the steps that give it."
        ) from None
    sheet_of(character)
    edits.own_forms(character)
    for name in list(checkable.scores(character))[:3]:
        move.events.append(rolling.check(character.clone(), name, plan.dice))
    for event in move.events:
        report(event, game)
    return character


def _figures(game: Game, method_id: str, rules: HouseRules, count: int, dice: Dice) -> Figures:
    made = [_play(game, method_id, rules, Plan(dice, must_survive=False)) for _ in range(count)]
    living = [character for character in made if character.alive]
    shortest = Plan(dice, terms=1, must_survive=False)
    tries = (_play(game, method_id, rules, shortest) for _ in range(_TRIES_TO_SURVIVE))
    sample = next(iter(living), None) or next((c for c in tries if c.alive), None)
    if sample is None:
        cause = (
            "Make the career’s outcomes less deadly."
            if game.career
            else "A tracker counts down, so it must start above its dead_at."
        )
        raise Refusal(f"Nobody survives creation, in {count + _TRIES_TO_SURVIVE} tries. {cause}")
    if all(trackers.down(character) for character in living or [sample]):
        rule, _ = trackers.down(sample)[0]
        raise Refusal(
            f"Everyone starts {rule.down}. {rule.name} counts down, so it must start above its "
            "down_at."
        )
    return Figures(
        game.method(method_id).name, count, count - len(living), _means(living or [sample]), sample
    )


def _means(characters: list[Character]) -> dict[str, float]:
    game = characters[0].game
    counters = [
        rule
        for rule in game.trackers.values()
        if not game.score_that_is(rule.max) or rule.id == rule.name
    ]
    numbers: list[Quantity] = [*game.scores.values(), *game.derived.values(), *counters]
    means = {n.name: fmean(n.value(c.values) for c in characters) for n in numbers}
    skills = Counter(len(character.skills) for character in characters)
    return means | ({game.skills.name: fmean(skills.elements())} if game.has_skills else {})
