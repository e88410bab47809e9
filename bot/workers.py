"""Slow work in a child process, which is killed if it overruns and leaves when it is idle.

The standard library's process pool is no help here. It can't kill a job before Python 3.14, its
processes outlive a killed parent, and on Debian 12's Python killing one can hang the exit.
"""

import asyncio
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple, ParamSpec, TypeVar, cast
from weakref import WeakSet

P = ParamSpec("P")
T = TypeVar("T")

IDLE_SECONDS = 20
_LONGEST_QUEUE_SECONDS = 120
_MOST_PROCESSES = 2
_WORKERS: WeakSet["Worker"] = WeakSet()


class Unfinished(Exception):
    """A job gave no answer: it overran, its process died, or the bot is stopping."""


class _Ticket(NamedTuple):
    """A job's place in the queue, good until it expires or the queue is next abandoned."""

    expires_at: float
    abandonments: int


class Worker:
    """Runs jobs in turn, in one process. A second starts only to get past a job that is slow.

    Making one starts nothing, and it belongs to no event loop, so it can be a module's constant.
    """

    def __init__(self, deadline: float, *, patience: float = 2, idle: float = IDLE_SECONDS) -> None:
        self._deadline, self._patience, self._idle = deadline, patience, idle
        # Not the default executor, where a queue of jobs would hold up DNS look-ups.
        self._waiters = ThreadPoolExecutor(_MOST_PROCESSES, "worker")
        self._next_in_line = threading.Lock()
        self._changed = threading.Condition()
        self._busy_since: dict[_Child, float] = {}
        self._resting: dict[_Child, threading.Timer] = {}
        self._abandonments = 0
        _WORKERS.add(self)

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The function's result or its exception, or else `Unfinished`. All must be picklable."""
        job, loop = partial(function, *args, **kwargs), asyncio.get_running_loop()
        ticket = _Ticket(time.monotonic() + _LONGEST_QUEUE_SECONDS, self._abandonments)
        return await loop.run_in_executor(self._waiters, self._run, job, ticket)

    def abandon(self) -> None:
        """Fail every job that has been asked for so far, and end the processes."""
        with self._changed:
            self._abandonments += 1
            for child in self._busy_since:
                child.kill()
            for child in list(self._resting):
                self._dismiss(child)

    def _run(self, job: Callable[[], T], ticket: _Ticket) -> T:
        child = self._take(ticket)
        try:
            return child.call(job, self._deadline)
        finally:
            self._give_back(child)

    def _take(self, ticket: _Ticket) -> "_Child":
        with self._next_in_line, self._changed:
            if self._busy_since and not self._resting:
                self._changed.wait(
                    max(self._busy_since.values()) + self._patience - time.monotonic()
                )
            if ticket.abandonments < self._abandonments or ticket.expires_at < time.monotonic():
                raise Unfinished("its turn never came")
            child = self._wake() or _Child()
            self._busy_since[child] = time.monotonic()
            return child

    def _wake(self) -> "_Child | None":
        while self._resting:
            child, dismissal = self._resting.popitem()
            dismissal.cancel()
            if child.is_alive():
                return child
            child.close()
        return None

    def _give_back(self, child: "_Child") -> None:
        with self._changed:
            del self._busy_since[child]
            dismissal = self._resting[child] = threading.Timer(self._idle, self._dismiss, [child])
            dismissal.daemon = True
            dismissal.start()
            self._changed.notify()

    def _dismiss(self, child: "_Child") -> None:
        with self._changed:
            if dismissal := self._resting.pop(child, None):
                dismissal.cancel()
                child.close()


def abandon_all() -> None:
    for worker in _WORKERS:
        worker.abandon()


class _Child:
    def __init__(self) -> None:
        command = [sys.executable, "-P", "-m", "bot.worker_process"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def call(self, job: Callable[[], T], deadline: float) -> T:
        assert self._process.stdin
        assert self._process.stdout
        alarm = threading.Timer(deadline, self.kill)
        alarm.start()
        try:
            # Straight into the pipe: copying a large file first would hold up every other thread.
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()
            result, error = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            raise Unfinished(f"it was stopped, or took more than {deadline:g} seconds") from None
        finally:
            alarm.cancel()
        if error:
            raise error
        return cast(T, result)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        # Leaving the block closes the pipes and waits for the process.
        with suppress(OSError), self._process:
            self.kill()
