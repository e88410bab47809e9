"""Naming, learning and raising skills."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rules import limits
from rules.characters.character import Character
from rules.dice import Dice, Roll, parse
from rules.games.lists import Skill
from rules.games.numbers import clamped
from rules.history.events import Detail
from rules.library import Library
from rules.parsing.names import spelled_as
from rules.parsing.text import checked, fold, listed
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.games.game import Game

UNTRAINED = "Untrained"


def skill_named(game: Game, typed: str) -> str:
    """The proper name of a skill: `pistol` and `weapon: pistol` are both `Weapon (Pistol)`."""
    typed = checked(typed, limits.LABEL)
    if skill := game.listed_skill(typed):
        return skill.name
    if _is_taken(game, typed):
        raise Refusal(f"Everyone already has {typed}, so a skill can’t be called that.")
    if parent := with_categories(game, re.split(r"[(:]| -", typed)[0]):
        known = listed([category.name for category in parent.categories], "or")
        raise Refusal(f"“{typed}” names no {parent.name.lower()} category. Use {known}.")
    return typed


def _is_taken(game: Game, name: str) -> bool:
    """Whether a check with that name could mean something else."""
    taken = [quantity.name for quantity in game.checked_with]
    return fold(name) in map(fold, [*taken, UNTRAINED] if game.skills.untrained else taken)


def held_skill_named(game: Game, typed: str) -> str:
    name = skill_named(game, typed)
    if parent := with_categories(game, name):
        example = parent.learnable_names[0]
        raise Refusal(f"A {parent.name.lower()} skill needs its category, as in {example}.")
    return name


def with_categories(game: Game, name: str) -> Skill | None:
    skill = game.listed_skill(name)
    return skill if skill and skill.categories else None


def family_of(game: Game, name: str) -> Skill | None:
    """The skill with categories that the name is, or is one of."""
    parent = with_categories(game, name.rpartition(" (")[0] or name)
    return parent if parent and game.listed_skill(name) else None


def worth_having(game: Game, library: Library) -> list[str]:
    """Every skill on offer on a server, for a crew to see its gaps."""
    if catalogue := game.catalogue_if_any(game.skills.id):
        return [entry.name for entry in library.offered(catalogue)]
    groups = library.offered(game.catalogue("groups")) if game.career else []
    taught = {skill for group in groups for skill in group.note.split(", ")}
    taught = {name for name in taught if not (game.career and game.career.gain_in(name, game))}
    listed_skills = (
        s.name for s in game.skills.by_name.values() if family_of(game, s.name) or not groups
    )
    return sorted({name for name in taught if not with_categories(game, name)}.union(listed_skills))


def learn(character: Character, name: str, dice: Dice) -> Detail:
    """Gain a skill at its base or at 1, or raise it by 1. A missing category is rolled."""
    roll = None
    if parent := with_categories(character.game, name):
        name, roll = _roll_category(character, parent, dice)
    # Two of a server's own groups may spell one skill differently.
    name = spelled_as(name, character.skills)
    first = character.game.base_rank(name, 1)
    rank = character.skills[name] + 1 if name in character.skills else first
    return set_rank(character, name, rank, roll)


def _roll_category(character: Character, parent: Skill, dice: Dice) -> tuple[str, Roll]:
    """Rolled again on those already held, while any is left."""
    names = parent.learnable_names
    held = [face for face, name in enumerate(names, 1) if name in character.skills]
    rerolls = "".join(f"r{face}" for face in held) if len(held) < len(names) else ""
    roll = parse(f"1d{len(names)}{rerolls}").roll(dice, {})
    return names[roll.total - 1], roll


def set_rank(character: Character, name: str, rank: int, roll: Roll | None = None) -> Detail:
    rule, before = character.game.skills, character.skills.get(name)
    if before is None and len(character.skills) == rule.most:
        return Detail("no_room", name, roll=roll)
    after = character.skills[name] = clamped(rank, rule.range)
    return Detail("skill", name, before, after, roll)
