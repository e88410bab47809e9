"""Finding the characters in a `/mydata` download, trusting nothing in the file.

A download can hold a history of any length. Its characters come first, so only they are parsed,
and one at a time, which lets the caller attend to other things in between.
"""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from rules import limits
from rules.characters.character import Character
from rules.refusal import Refusal

_GZIP = b"\x1f\x8b"
# Quotes inside a JSON string are escaped, so no player's text can look like these.
_OWNER = re.compile(r'"user_id"\s*:')
_CHARACTERS = re.compile(r'"characters"\s*:\s*\[\s*')
_BETWEEN = re.compile(r"\s*,?\s*")
_LONGEST_ENTRY = 200_000
# Format 1 called an unkept NPC "offered".
_NOT_WORTH_TAKING = ("creating", "unkept", "offered")
_DAMAGED = "That download is damaged or cut short. Get another with /mydata."
TOO_MUCH = (
    "That download holds more characters than I can read at once. Use the JSON files that "
    "/character export gives."
)


class Found(NamedTuple):
    character: Character
    was_npc: bool


def unpacked(file: bytes) -> bytes:
    """The start of what a gzip file holds, or of any other file."""
    if not file.startswith(_GZIP):
        return file[: limits.DOWNLOAD_BYTES]
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(file)).read(limits.DOWNLOAD_BYTES)
    except (OSError, EOFError, zlib.error):
        raise Refusal(_DAMAGED) from None


def text_of(content: bytes) -> str | None:
    """A download's text, or None if this is some other file."""
    try:
        # Incremental, since the content may end in the middle of a letter.
        text = codecs.getincrementaldecoder(json.detect_encoding(content))().decode(content)
    except UnicodeError:
        return None
    return text if _OWNER.search(text) and _CHARACTERS.search(text) else None


def entries(text: str, read: Callable[[object], Character]) -> Iterator[Found | Refusal | None]:
    """For each entry: its character, why it can't be imported, or None if it is unfinished."""
    start = _CHARACTERS.search(text)
    assert start is not None
    at, decoder = start.end(), json.JSONDecoder()
    for _ in range(limits.DOWNLOAD_CHARACTERS + 1):
        if text.startswith("]", at):
            return
        try:
            entry, length = decoder.raw_decode(text[at : at + _LONGEST_ENTRY])
        except (ValueError, RecursionError):
            was_cut = len(text.encode()) > limits.DOWNLOAD_BYTES - 4
            raise Refusal(TOO_MUCH if was_cut else _DAMAGED) from None
        if not isinstance(entry, dict):
            raise Refusal(_DAMAGED)
        yield _found(entry, read)
        between = _BETWEEN.match(text, at + length)
        assert between is not None
        at = between.end()
    raise Refusal(TOO_MUCH)


def _found(entry: dict[str, Any], read: Callable[[object], Character]) -> Found | Refusal | None:
    if entry.get("status") in _NOT_WORTH_TAKING:
        return None
    # Format 1 gave the stored state, which was the export format with a few more keys.
    document = entry.get("character", entry.get("state"))
    try:
        return Found(read(document), entry.get("origin") == "npc")
    except Refusal as refusal:
        name = document.get("name") if isinstance(document, dict) else None
        return Refusal(f"{name[: limits.LABEL]}: {refusal}") if isinstance(name, str) else refusal
