"""Long work on the event loop, with pauses in which other people's clicks are answered."""

import asyncio
import time

# A real pause: `sleep(0)` would leave the thread that commits waiting for the GIL.
_PAUSE_SECONDS = 0.002


class Pacer:
    def __init__(self, work_seconds: float = 0.005) -> None:
        self._work_seconds = work_seconds
        self._paused_at = time.monotonic()

    async def pause_if_due(self) -> None:
        if time.monotonic() - self._paused_at > self._work_seconds:
            await asyncio.sleep(_PAUSE_SECONDS)
            self._paused_at = time.monotonic()
