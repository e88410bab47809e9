"""Transactions. A job is a plain function, so nothing can interleave between its read and write.

Jobs run on the event loop, where an indexed query takes microseconds. Only the commit, which
waits for the disk, goes to aiosqlite's thread, and the jobs that arrive meanwhile share the next.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import aiosqlite

from bot.store import files

T = TypeVar("T")

_LOCK_RETRY_SECONDS = 0.05
_LOCK_RETRIES = 600
# Bounds how long one batch can keep the event loop to itself.
_LARGEST_BATCH = 64


class _Job(NamedTuple):
    run: Callable[[sqlite3.Connection], Any]
    outcome: asyncio.Future[Any]


class Database:
    def __init__(self, path: Path) -> None:
        self._reader = files.connect(path, timeout=0.5)
        self._reader.execute("PRAGMA query_only = ON")
        # No timeout: SQLite would wait for a lock by blocking the event loop.
        self._writer = files.connect(path, timeout=0)
        self._thread = aiosqlite.Connection(lambda: self._writer, iter_chunk_size=1)
        self._waiting: list[_Job] = []
        self._committer: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        files.prepare(path)
        database = cls(path)
        await database._thread
        return database

    async def close(self) -> None:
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

    def write(self, job: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        """Run a job whole or not at all. Its result or error arrives only after the commit."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(job, outcome))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_all())
        return outcome

    async def _commit_all(self) -> None:
        try:
            while self._waiting:
                await self._commit_batch()
        finally:
            self._committer = None

    async def _commit_batch(self) -> None:
        batch = self._waiting[:_LARGEST_BATCH]
        del self._waiting[:_LARGEST_BATCH]
        try:
            await self._begin()
            results = [self._attempt(job) for job in batch]
            await self._thread.commit()
        except sqlite3.Error as error:
            results = [error] * len(batch)
            self._writer.rollback()
        for job, result in zip(batch, results, strict=True):
            if job.outcome.cancelled():
                continue
            if isinstance(result, Exception):
                job.outcome.set_exception(result)
            else:
                job.outcome.set_result(result)

    async def _begin(self) -> None:
        for retries_left in reversed(range(_LOCK_RETRIES)):
            try:
                self._writer.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or not retries_left:
                    raise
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
