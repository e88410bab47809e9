"""Moving a finished character to a new version of its game."""

from rules.characters import exports, legality
from rules.characters.character import Character
from rules.games.game import Game
from rules.refusal import Refusal


def moved_to(game: Game, character: Character) -> Character | None:
    """The same character in that version, if it is legal there and loses nothing."""
    computed = exports.derived(character)
    held = {k: v for k, v in exports.exported(character).items() if k not in computed}
    try:
        moved = legality.from_document(_defaults(game) | held, game)
    except Refusal:
        return None
    now = exports.exported(moved)
    del held["house_rules"]
    # An empty text or list may go, or change between null and blank.
    if any(now.get(key) != value for key, value in held.items() if value or now.get(key)):
        return None
    if character.texts.items() - moved.texts.items():
        return None
    moved.last_check, moved.promised = character.last_check, character.promised
    if moved.last_check and character.game.check != game.check:
        # Its dice mean nothing here. Its serial stays, so that its buttons fit no later check.
        moved.last_check = moved.last_check.model_copy(update={"faces": [], "roll": None})
    return moved


def _defaults(game: Game) -> dict[str, object]:
    """For what the new version adds, unless a step would have had to roll or buy it."""
    rolled = {score for step in game.steps.values() for score in step.sets(game)}
    defaults: dict[str, object] = {key: [] for key in game.lists}
    for key, rule in game.trackers.items():
        start = rule.start.expression if rule.start else None
        if not (rule.max or (start and start.names)):
            defaults[key] = start.value({}) if start else 0
    for key, scores in game.score_sets.items():
        starts = {score.id: score.start for score in scores.members()}
        if rolled.isdisjoint(starts):
            defaults |= {key: starts} if scores.names else starts
    return defaults
