"""`muster run`, printing each time that its event loop fails to come round for a while."""

import asyncio
import time

from bot.app import Muster
from bot.cli.main import main

_TICK_SECONDS = 0.001


def _tick(last, last_cpu):
    now, cpu = time.perf_counter(), time.thread_time()
    if now - last > 3 * _TICK_SECONDS:
        print(f"stall {(now - last) * 1000:.1f} {(cpu - last_cpu) * 1000:.1f}", flush=True)
    asyncio.get_running_loop().call_later(_TICK_SECONDS, _tick, now, cpu)


async def _watched_setup(bot, setup=Muster.setup_hook):
    await setup(bot)
    _tick(time.perf_counter(), time.thread_time())


if __name__ == "__main__":
    Muster.setup_hook = _watched_setup
    main()
