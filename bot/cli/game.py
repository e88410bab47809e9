"""`muster game`: printing and checking game files."""

import textwrap
from pathlib import Path

from bot import trials
from bot.errors import HostError
from rules import limits
from rules.games import built_in
from rules.games.built_in import BUILT_IN_GAMES
from rules.games.file import hyphenated
from rules.games.game import Game
from rules.games.loading import load, require_size
from rules.parsing.names import resolve


def _built_in_id(typed: str) -> str:
    return resolve(hyphenated(typed), list(BUILT_IN_GAMES), "game")


def source(typed: str) -> bytes:
    return built_in.source(_built_in_id(typed))


def read(file: Path) -> bytes:
    try:
        with (path := file.expanduser()).open("rb") as opened:
            # A pipe has no size to ask for.
            content = opened.read(limits.GAME_BYTES + 1)
        require_size(max(path.stat().st_size, len(content)))
    except OSError as error:
        raise HostError(f"Can't read {file}: {error.strerror}.") from None
    return content


def named(typed: str) -> Game:
    """A built-in game by its id, or the game in a file."""
    path = Path(typed)
    is_file = path.suffix or path.name != typed or path.is_file()
    if typed not in BUILT_IN_GAMES and is_file:
        return load(read(path)).game
    return BUILT_IN_GAMES[_built_in_id(typed)]


def report(file: Path, characters: int) -> str:
    lines = [f"{file} has no mistakes."]
    for method, deaths, means in trials.run(read(file), characters).figures:
        width = max((len(name) for name, _ in means), default=0)
        table = "\n".join(f"{name:<{width}}  {mean:>7}" for name, mean in means)
        averages = f" On average:\n{textwrap.indent(table, '  ')}" if means else ""
        lines += ["", f"{method}: {deaths}.{averages}"]
    return "\n".join(lines)
