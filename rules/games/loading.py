"""From a file's bytes to a game that is known to be sound."""

import json
import re
import tomllib
from typing import Any, NamedTuple

from rules import limits
from rules.games import checker
from rules.games.file import GameFile
from rules.games.game import Game
from rules.games.locations import Locations
from rules.games.mistakes import Mistakes
from rules.games.validation import Validation
from rules.parsing.markup import unfenced
from rules.parsing.text import tidy
from rules.refusal import Refusal

_MOST_REPORTED = 100
_UNUSUAL_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")


class Loaded(NamedTuple):
    game: Game
    # The file as JSON, which `restored` reads far faster than TOML.
    document: str


def require_size(size: int) -> None:
    if size > limits.GAME_BYTES:
        raise Refusal(
            f"That file is {-(-size // 1000):,} kB, and a game can be {limits.GAME_BYTES // 1000}. "
            "Shorten its longest tables."
        )


def load(file: bytes) -> Loaded:
    """Raises `Mistakes` with everything that is wrong."""
    require_size(len(file))
    try:
        text = unfenced(file).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Mistakes(["It is not UTF-8 text. Save it again as plain text, in UTF-8."]) from None
    # TOML knows only two line ends and two spaces, and text copied from a page has others.
    text = _UNUSUAL_SPACE.sub(" ", re.sub(r"\r\n?", "\n", text))
    document = _parsed(text)
    validation = Validation(document)
    written = validation.file()
    problems = validation.problems
    if written:
        game = Game(written)
        problems = checker.problems(game, validation)
        if not problems:
            return Loaded(game, json.dumps(validation.document, separators=(",", ":")))
    raise Mistakes(Locations(text, document).describe_all(problems)[:_MOST_REPORTED])


def restored(document: str, version: int) -> Game:
    """A game that `load` has already checked."""
    return Game(GameFile.model_validate_json(document), version)


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Mistakes([_syntax_error(str(error), text)]) from None
    except (RecursionError, ValueError):
        raise Mistakes(["It has brackets nested too deep, or a number far too long."]) from None


def _syntax_error(message: str, text: str) -> str:
    cause, _, where = message.rpartition(" (at ")
    if not (found := re.match(r"line (\d+)", where)):
        return f"At the end of the file: {cause}. Look for a bracket or quote that is not closed."
    line = text.split("\n")[int(found[1]) - 1].strip(" \t")
    if re.search(r"[=\[,]\s*[“”‘’]", line):
        hint = 'It has curly quotes. Type straight ones: "'
    elif line.startswith("```"):
        hint = "Remove the lines of backticks, which came with the pasted text."
    elif re.search(r"[^\S \t]", line) and re.search(r"invalid|expected", cause, re.IGNORECASE):
        hint = "It has an unusual space or line end, as pasted text often does. Type it again."
    elif "overwrite" in cause or "twice" in cause or "Duplicate" in cause:
        hint = (
            "That key or heading is there twice. Each step starts with [[steps]], in double "
            "brackets."
        )
    elif "inline table" in cause or "initial character for a key" in cause:
        hint = "What is between { and } must stay on one line, with commas between its parts."
    elif re.search(r"=\s*(true|false|yes|no|on|off)$", line, re.IGNORECASE):
        hint = "Write true or false, in small letters."
    elif re.match(r"[\w-]+\s*:", line):
        hint = "Write = after a key, not a colon."
    elif line.startswith("{\\rtf"):
        hint = "This is rich text. Save it as plain text."
    elif "array" in cause:
        hint = "Look for a missing comma here, or at the end of the line before."
    else:
        hint = 'Text and dice go in quotes, as in dice = "3d6", and so does a key with a space.'
    return f"Line {found[1]}, “{tidy(line[:60])}”: {cause[:100]}. {hint}"
