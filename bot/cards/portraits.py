"""A portrait, from the file that was uploaded to the picture on a message."""

import hashlib
import logging

from bot.interactions.replies import Upload
from bot.workers import Unfinished, Worker
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_SHRINKER = Worker(deadline=15)


async def from_upload(upload: bytes) -> bytes:
    try:
        return await _SHRINKER.run(_shrunk, upload)
    except Unfinished as error:
        log.warning("Gave up on a portrait: %s", error)
        raise Refusal("I couldn’t read that picture in time. Try a smaller one.") from None


def _shrunk(upload: bytes) -> bytes:
    # Only the worker loads Pillow.
    from bot.cards.shrinking import shrunk

    return shrunk(upload)


def digest(portrait: bytes) -> str:
    return hashlib.blake2s(portrait, digest_size=6).hexdigest()


def file(portrait: bytes, character_name: str) -> Upload:
    """Named for its content, which is how an edit tells whether the picture has changed."""
    return Upload(f"portrait-{digest(portrait)}.webp", portrait, f"Portrait of {character_name}")
