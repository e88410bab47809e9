"""Transactions. A job is a plain function, so nothing can interleave between its read and write.

Jobs run on the event loop, where an indexed query takes microseconds. Only the commit, which
waits for the disk, goes to aiosqlite's thread, and the jobs that arrive meanwhile share the next.
"""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import aiosqlite

from bot.store import erasure, files

log = logging.getLogger(__name__)
T = TypeVar("T")

_LOCK_RETRY_SECONDS = 0.05
_LOCK_PATIENCE_SECONDS = 30.0
# Bounds how long one batch can keep the event loop to itself.
_BATCH_SECONDS = 0.015
_ERASING_RETRY_SECONDS = 1.0
# A commit that lengthens the log must sync its size too, and every start and deletion empties it.
# So it is reused after this many pages, rather than SQLite's 1,000.
_LOG_PAGES = 64
# Only an unusually long log is cut back.
_LOG_BYTES = 8 * 1024 * 1024
# Each long read takes its share of the event loop, and keeps the log from being reused.
_LONG_READS = 2


class _Job(NamedTuple):
    run: Callable[[sqlite3.Connection], Any]
    outcome: asyncio.Future[Any]
    gives_up_at: float

    def settle(self, result: object) -> None:
        if self.outcome.cancelled():
            return
        if isinstance(result, Exception):
            self.outcome.set_exception(result)
        else:
            self.outcome.set_result(result)


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._reader = files.connect(path, timeout=0.5)
        self._reader.execute("PRAGMA query_only = ON")
        # No timeout: SQLite would wait for a lock by blocking the event loop.
        self._writer = files.connect(path, timeout=0)
        self._writer.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        self._writer.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES}")
        self._thread = aiosqlite.Connection(lambda: self._writer, iter_chunk_size=1)
        self._waiting: deque[_Job] = deque()
        self._committer: asyncio.Task[None] | None = None
        self._using_writer = asyncio.Lock()
        self._long_reads = asyncio.Semaphore(_LONG_READS)
        self._eraser: asyncio.Task[None] | None = None
        self._erasing_wanted = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        files.prepare(path)
        database = cls(path)
        await database._thread
        # The last run may have been killed between a deletion and the emptying of the log.
        database.finish_erasing()
        return database

    async def close(self) -> None:
        if self._eraser:
            # Not in the middle of emptying the log. The next start carries on with the rest.
            async with self._using_writer:
                self._eraser.cancel()
            await asyncio.wait([self._eraser])
        if self._committer:
            await self._committer
        self._reader.close()
        await self._thread.close()

    def read(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run a job on one snapshot of what is committed. It never waits for a writer."""
        self._reader.execute("BEGIN")
        try:
            return job(self._reader)
        finally:
            self._reader.rollback()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[aiosqlite.Connection]:
        """A connection on a thread of its own, for a read too long for the event loop."""
        connect = partial(files.connect, self._path)
        async with self._long_reads, aiosqlite.Connection(connect, iter_chunk_size=1) as db:
            await db.executescript("PRAGMA query_only = ON; BEGIN")
            yield db

    def write(self, job: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        """Run a job whole or not at all. Its result or error arrives only after the commit."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(job, outcome, time.monotonic() + _LOCK_PATIENCE_SECONDS))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_all())
        return outcome

    def finish_erasing(self) -> None:
        """Soon after this transaction, delete what is still owed and empty SQLite's log.

        `secure_delete` clears the database file, but the log keeps earlier copies of each page.
        """
        self._erasing_wanted = True
        if self._eraser is None or self._eraser.done():
            self._eraser = asyncio.create_task(self._erase())

    async def _erase(self) -> None:
        while self._erasing_wanted:
            try:
                await self._erase_next()
            except sqlite3.Error as error:
                log.warning("Could not finish deleting, and will try again: %s", error)
                await asyncio.sleep(_LOCK_PATIENCE_SECONDS)

    async def _erase_next(self) -> None:
        # Holding the writer means that whoever asked for this has committed.
        async with self._using_writer:
            if not (is_owed := self.read(erasure.is_owed)):
                query = "PRAGMA wal_checkpoint(TRUNCATE)"
                ((was_busy, _, _),) = await self._thread.execute_fetchall(query)
                self._erasing_wanted = bool(was_busy)
        if is_owed:
            await self.write(erasure.step)
        elif was_busy:
            # A backup or a download is still reading from the log.
            await asyncio.sleep(_ERASING_RETRY_SECONDS)

    async def _commit_all(self) -> None:
        try:
            while self._waiting:
                async with self._using_writer:
                    await self._commit_batch()
        finally:
            self._committer = None

    async def _commit_batch(self) -> None:
        try:
            self._writer.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            await self._wait_for_lock(error)
            return
        batch: list[_Job] = []
        results: list[object] = []
        ends_at = time.monotonic() + _BATCH_SECONDS
        try:
            while self._waiting and (not batch or time.monotonic() < ends_at):
                batch.append(self._waiting.popleft())
                results.append(self._attempt(batch[-1]))
            await self._thread.commit()
        except sqlite3.Error as error:
            results = [error] * len(batch)
            self._writer.rollback()
        for job, result in zip(batch, results, strict=True):
            job.settle(result)

    async def _wait_for_lock(self, error: sqlite3.Error) -> None:
        """Fail the jobs that have waited their time, or all of them if waiting can't help."""
        is_locked = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
        now = time.monotonic()
        while self._waiting and (not is_locked or self._waiting[0].gives_up_at <= now):
            self._waiting.popleft().settle(error)
        if self._waiting:
            await asyncio.sleep(_LOCK_RETRY_SECONDS)

    def _attempt(self, job: _Job) -> object:
        """The job's result, or its error once its own changes are undone."""
        self._writer.execute("SAVEPOINT job")
        try:
            result = job.run(self._writer)
        except Exception as error:
            if not self._writer.in_transaction:
                # SQLite gave up the whole batch, as it may on a full disk.
                raise sqlite3.OperationalError(str(error)) from error
            self._writer.execute("ROLLBACK TO job")
            result = error
        self._writer.execute("RELEASE job")
        return result
