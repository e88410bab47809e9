"""Making a portrait in a worker, which imports this module and so should find it light."""

import logging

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
