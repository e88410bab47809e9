"""Running the bot as a process: one at a time, with clean logs and a clean exit."""

import asyncio
import gc
import logging
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot import gateway
from bot.app import Muster
from bot.errors import HostError
from bot.settings import Host
from bot.store import files

# An interaction's token is part of its URL, which network errors quote.
_TOKEN_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")


class RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "[token]")
        return _TOKEN_IN_URL.sub(r"\1[token]", text)


@contextmanager
def sole_use_of(database: Path) -> Iterator[None]:
    """The system frees this lock however the process ends, so it can't go stale."""
    lock = FileLock(f"{database}.lock", mode=files.OWNER_ONLY, blocking=False)
    with files.explained(database):
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise HostError(f"Another Muster is already running on {database}.") from None
    try:
        yield
    finally:
        lock.release()


def on_stop_signal(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))


def run(token: str, database: Path, host: Host) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("discord.shard").addFilter(_in_one_line)

    with sole_use_of(database):
        files.prepare(database)
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(_serve(token, database, host))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(token: str, database: Path, host: Host) -> None:
    serving = asyncio.create_task(gateway.serve(token, database, host, _welcome))
    on_stop_signal(lambda: serving.cancelling() or serving.cancel())
    with suppress(asyncio.CancelledError):
        await serving


def _welcome(bot: Muster) -> None:
    print(f"Invite Muster to a server: {bot.invite_link}", flush=True)
    # What is loaded by now lives for good, so the garbage collector need not keep visiting it.
    gc.collect()
    gc.freeze()
    # Each interaction leaves a small cycle. The defaults would visit it often while it is in use,
    # and then seldom enough to let thousands pile up.
    gc.set_threshold(15_000, 1, 1)


def _in_one_line(record: logging.LogRecord) -> bool:
    """A shard that can't connect logs every failure so far, each with its traceback."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg = f"{record.getMessage()} ({gateway.explain(error)})"
        record.args = record.exc_info = None
    return True
