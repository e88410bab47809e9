"""Reading an exported character back, trusting nothing in the file."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from rules import limits
from rules.characters import exports, legality
from rules.characters.character import Character
from rules.creation.ceiling import RANKS, Ceiling
from rules.games.file import hyphenated
from rules.games.game import Game
from rules.games.lists import SKILLS
from rules.games.numbers import Quantity
from rules.parsing.markup import unfenced
from rules.parsing.text import listed
from rules.refusal import Refusal

_REQUIRED = "Use the JSON file that /character export gives."
# Far above any character's, and few enough to parse and check in a few milliseconds.
_MOST_VALUES = 25_000
_MOST_KEYS = 300


def read_document(file: bytes) -> object:
    if len(file) > limits.IMPORT_BYTES:
        raise Refusal(f"That file is over 1 MB, far too big for a character. {_REQUIRED}")
    if sum(map(file.count, b",[{")) > _MOST_VALUES:
        raise Refusal(f"That file holds far more than one character does. {_REQUIRED}")
    try:
        return json.loads(unfenced(file), object_pairs_hook=_with_each_key_once)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise Refusal(
                "That file holds more than one character. Import one at a time."
            ) from None
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is not valid JSON ({where}: {error.msg}). {_REQUIRED}") from None
    except Refusal:
        raise
    except (ValueError, RecursionError):
        raise Refusal(f"That file is not JSON in a Unicode encoding. {_REQUIRED}") from None


def _with_each_key_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON itself lets the last one win, without a word."""
    held: dict[str, object] = {}
    for key, value in pairs:
        if key in held and held[key] != value:
            raise Refusal(f"{key[: limits.LABEL]}: This is there twice. Remove one.")
        held[key] = value
    return held


def character_from(document: Any, games: Mapping[str, Game]) -> Character:
    if not isinstance(document, dict) or len(document) > _MOST_KEYS:
        raise Refusal(f"That file does not hold one character. {_REQUIRED}")
    if document.get("format") not in (exports.FORMAT, str(exports.FORMAT)):
        raise Refusal(f"format: This release of Muster reads format 1. {_REQUIRED}")
    game_id = hyphenated(str(document.get("game"))[: limits.LABEL])
    if game_id not in games:
        raise Refusal(
            f"game: This must be {listed(list(games), 'or', most=25)}. A GM can add a game with "
            "/gm games."
        )
    return legality.from_document(document, games[game_id])


def beyond_creation(character: Character) -> list[str]:
    """What is legal in play but could not have come from creation, for a GM to weigh."""
    game, values = character.game, character.values
    steps = game.steps_for(character.method, character.house_rules)
    ceilings = [(step, Ceiling(character, step)) for step in steps]
    most = sum((step.most_given(ceiling) for step, ceiling in ceilings), Counter[str]())
    set_by_a_step = {score for step in steps for score in step.sets(game)}
    held = [(len(character.skills), most[SKILLS], game.skills.noun)]
    if len(character.skills) <= most[SKILLS] and game.skills.has_ranks:
        ranks = sum(rank - game.base_rank(name) for name, rank in character.skills.items())
        held.append((ranks, most[RANKS], RANKS))
    held += [
        (len(character.lists[k]), most[k], r.noun) for k, r in game.lists.items() if not r.free
    ]
    found = [f"{n} {noun}, where creation gives at most {top}" for n, top, noun in held if n > top]
    numbers: list[tuple[Quantity, int]] = [
        (s, 0 if s.id in set_by_a_step else s.start) for s in game.scores.values()
    ]
    numbers += [(t, t.first_value(values)) for t in game.trackers.values() if not t.max]
    for quantity, start in numbers:
        if (value := quantity.value(values)) > (top := start + most[quantity.id]):
            found.append(f"{quantity.name} {value:,}, where creation gives at most {top:,}")
    return found + [line for step, ceiling in ceilings for line in step.beyond_creation(ceiling)]
