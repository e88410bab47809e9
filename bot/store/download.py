"""The file that `/mydata` gives: one JSON object, written a few rows at a time."""

import gzip
import io
from contextlib import aclosing, nullcontext
from functools import lru_cache
from typing import NamedTuple

from bot.store import games, personal
from bot.store.database import Database
from rules.games.game import Game

# Room for what the compressor still holds, and for the closing lines.
_MARGIN_BYTES = 200_000
# Most of the gain of the highest level, in a fraction of its time.
_COMPRESSION = 3


class Download(NamedTuple):
    content: bytes
    # The section in which the file reached its limit, if it did.
    cut_in: str | None


async def write(
    database: Database, member: personal.Member, most_bytes: int, *, compressed: bool
) -> Download:
    """Valid JSON of at most that size, however much is stored."""

    # A history asks for the same game at every row.
    @lru_cache(maxsize=1)
    def game_at(game_id: str, version: int) -> Game:
        return database.read(lambda db: games.at_version(db, game_id, version))

    buffer = io.BytesIO()
    with gzip.open(buffer, "wb", _COMPRESSION) if compressed else nullcontext(buffer) as file:
        file.write(f'{{"user_id": "{member.user}"'.encode())
        section, cut_in = None, None
        async with (
            database.snapshot() as db,
            aclosing(personal.stream(db, member, game_at)) as stream,
        ):
            async for name, rows in stream:
                opening = "," if name == section else f'{"]" if section else ""},\n"{name}": ['
                lines = ",".join(f"\n{row}" for row in rows).encode()
                if buffer.tell() + len(lines) > most_bytes - _MARGIN_BYTES:
                    cut_in = name
                    if name != section:
                        file.write(opening.encode())
                    break
                if rows or name != section:
                    file.write(opening.encode() + lines)
                section = name
        file.write(f'],\n"complete": {"false" if cut_in else "true"}}}\n'.encode())
    return Download(buffer.getvalue(), cut_in)
