"""A character in the export format, whose keys are the ids in its game's file."""

from collections.abc import Iterator
from typing import Any

from rules.characters import descriptions
from rules.characters.character import Character
from rules.dice import name_key
from rules.games.game import Game
from rules.games.lists import NAME, TextRule
from rules.games.numbers import TrackerRule

FORMAT = 1
# Keys that every game's exports may have, so that no file can use them as ids.
RESERVED = (
    *("format", "game", "name", "alive", "retired", "skills", "notes", "house_rules"),
    *("earlier_attempts", "method", "conditions", "counters", "descriptions", "died_in_creation"),
)


def exported(character: Character) -> dict[str, Any]:
    game = character.game
    document: dict[str, Any] = {
        "format": FORMAT,
        "game": game.id,
        "name": character.name,
        "alive": character.alive,
        "retired": character.retired,
        "skills": dict(character.skills),
        "notes": character.notes,
        "house_rules": game.rules_from(character.house_rules),
        "earlier_attempts": character.earlier_attempts.model_dump(),
        "method": character.method,
    }
    for key, scores in game.score_sets.items():
        values = {score.id: character.scores[score.id] for score in scores.members()}
        document |= {key: values} if scores.names else values
    document |= {key: character.trackers.get(key) for key in game.trackers}
    document |= derived(character)
    document |= {key: _text(character, rule) for key, rule in game.texts.items() if key != NAME}
    document |= {key: list(character.lists.get(key, ())) for key in game.lists}
    if character.conditions or "conditions" in game.file.model_fields_set:
        document["conditions"] = dict(character.conditions)
    if character.counters:
        document["counters"] = {name: c.model_dump() for name, c in character.counters.items()}
    if described := descriptions.held(character):
        document["descriptions"] = {
            key: {name: d.model_dump(exclude_defaults=True) for name, d in by_name.items()}
            for key, by_name in described.items()
        }
    if game.career:
        document["died_in_creation"] = character.died_in_creation
    return document


def derived(character: Character) -> dict[str, int]:
    """The keys that follow from the rest."""
    game, values = character.game, character.values
    numbers = {key: rule.value(values) for key, rule in game.derived.items()}
    return numbers | {key: rule.highest(values) for key, rule in maximum_keys(game)}


def maximum_keys(game: Game) -> Iterator[tuple[str, TrackerRule]]:
    for rule in game.trackers.values():
        if rule.max and name_key(key := f"max_{rule.id}") not in map(name_key, game.scores):
            yield key, rule


def _text(character: Character, rule: TextRule) -> str | int | None:
    text = character.text(rule.id)
    rows = character.game.rows_of(rule) if rule.numbered else []
    if text in rows:
        return rows.index(text) + 1
    return text or (None if rule.required else "")
