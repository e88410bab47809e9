"""The installed `muster` command, as a process of its own."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.process.stand_in import TOKEN, StandIn

MUSTER = str(Path(sys.executable).with_name("muster"))
REDIRECT = Path(__file__).with_name("redirect")


def environment(port, database, **more):
    return os.environ | {
        "PYTHONPATH": str(REDIRECT),
        "STAND_IN_PORT": str(port),
        "DISCORD_TOKEN": TOKEN,
        "MUSTER_DATABASE": str(database),
        "NO_PROXY": "127.0.0.1",
        **more,
    }


class BotProcess:
    def __init__(self, stand_in, database, command=(MUSTER, "run"), **variables):
        self.stand_in, self.database = stand_in, Path(database)
        self.command, self.variables = command, variables
        self.output = ""

    async def spawn(self):
        self.process = await asyncio.create_subprocess_exec(
            *self.command,
            env=environment(self.stand_in.port, self.database, **self.variables),
            cwd=self.database.parent,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        async for line in self.process.stdout:
            self.output += line.decode()

    async def start(self):
        await self.spawn()
        online = asyncio.create_task(self.stand_in.online.wait())
        await asyncio.wait([online, self._reading], timeout=60, return_when=asyncio.FIRST_COMPLETED)
        online.cancel()
        assert self.stand_in.online.is_set(), self.output

    async def says(self, text):
        for _ in range(6000):
            if text in self.output:
                return
            await asyncio.sleep(0.005)
        raise AssertionError(f"never said {text!r}:\n{self.output}")

    async def exit_code(self):
        await asyncio.wait_for(self._reading, 60)
        return await self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        code = await self.exit_code()
        self.stand_in.go_offline()
        return code

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.database, timeout=30)) as db:
            return db.execute(sql, parameters).fetchall()


@asynccontextmanager
async def running(database, *arguments, guild_ids=(1 << 22,), shard_count=1, **variables):
    async with StandIn(guild_ids, shard_count) as stand_in:
        bot = BotProcess(stand_in, database, *arguments, **variables)
        try:
            await bot.start()
            yield bot
        finally:
            await bot.stop(signal.SIGKILL)
