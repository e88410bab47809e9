"""Reading an exported character back, trusting nothing in the file."""

import json

from pydantic import ValidationError

from rules import limits
from rules.character import Character
from rules.games import GAMES
from rules.parsing.text import fold, listed
from rules.refusal import Refusal

_REQUIRED = "Use the JSON file that /character export gives."
# Far above any character's, and few enough to parse and check in a few milliseconds.
_MOST_VALUES = 25_000
_LONGEST_LIST = 200


def read_character(file: bytes) -> Character:
    if len(file) > limits.IMPORT_BYTES:
        raise Refusal(f"That file is over 1 MB, far too big for a character. {_REQUIRED}")
    if sum(map(file.count, b",[{")) > _MOST_VALUES:
        raise Refusal(f"That file holds far more than one character does. {_REQUIRED}")
    try:
        document = json.loads(file)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise Refusal(
                "That file holds more than one character. Import one at a time."
            ) from None
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is not valid JSON ({where}: {error.msg}). {_REQUIRED}") from None
    except (ValueError, RecursionError):
        raise Refusal(f"That file is not JSON in a Unicode encoding. {_REQUIRED}") from None
    return character_from(document)


def character_from(document: object) -> Character:
    if not isinstance(document, dict) or len(document) > _LONGEST_LIST:
        raise Refusal(f"That file does not hold one character. {_REQUIRED}")
    if not _is(1, document.get("format")):
        raise Refusal(f"format: This release of Muster reads format 1. {_REQUIRED}")
    game = GAMES.get(fold(str(document.get("game"))[: limits.LABEL]))
    if game is None:
        raise Refusal(f"game: This must be {listed(list(GAMES), 'or')}.")
    return _validated(game.character, document | {"format": 1, "game": game.id})


def _is(number: object, written: object) -> bool:
    """Pydantic reads 83, 83.0 and "83" alike, and so must the checks made around it."""
    return written in (number, str(number))


def _validated(model: type[Character], document: dict[str, object]) -> Character:
    for key, value in document.items():
        # Unknown keys are for later releases, but a miscased one would silently lose its value.
        meant = fold(key[: limits.LABEL]).replace(" ", "_")
        if meant != key and meant in model.model_fields:
            raise Refusal(f"{key}: This field must be spelled “{meant}”.")
        if (
            key in model.model_fields
            and isinstance(value, list | dict)
            and len(value) > _LONGEST_LIST
        ):
            raise Refusal(f"{key}: This has {len(value):,} entries, far more than are allowed.")
    try:
        character = model.model_validate(
            {key: value for key, value in document.items() if key not in model.not_exported}
        )
    except ValidationError as error:
        raise Refusal.naming_fields(error) from None
    derived = character.model_dump(include=set(model.model_computed_fields))
    for key, value in derived.items():
        if not _is(value, document.get(key, value)):
            raise Refusal(f"{key}: By the rules, this character’s is {value}.")
    return character
