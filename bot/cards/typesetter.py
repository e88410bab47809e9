"""Typst, in a process of its own that starts for a card and ends when it has been idle a while.

Typst never gives back the memory that it takes, which is as much as the rest of the bot. Apart,
it can also run at a low priority, and a crash in it costs one card.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

IDLE_SECONDS = 20


class TypesetError(Exception):
    pass


class Typesetter:
    def __init__(self, template: Path) -> None:
        self._command = [sys.executable, "-P", __file__, str(template)]
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None
        self._lock = threading.RLock()

    def compile(self, **options: object) -> bytes:
        """Takes the options of `typst.Compiler.compile`, and blocks until it is done."""
        with self._lock:
            if self._idle:
                self._idle.cancel()
            if self._process is None or self._process.poll() is not None:
                # In a group of its own, Ctrl-C leaves it to finish. It ends when its input closes.
                pipe = subprocess.PIPE
                self._process = subprocess.Popen(
                    self._command, stdin=pipe, stdout=pipe, process_group=0
                )
            assert self._process.stdin
            assert self._process.stdout
            try:
                pickle.dump(options, self._process.stdin)
                self._process.stdin.flush()
                result = pickle.load(self._process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                result = "typst stopped unexpectedly"
            self._idle = threading.Timer(IDLE_SECONDS, self.close)
            self._idle.daemon = True
            self._idle.start()
        if not isinstance(result, bytes):
            raise TypesetError(result)
        return result

    def close(self) -> None:
        with self._lock:
            if self._process:
                self._process.communicate()
                self._process = None


def _serve(template: str) -> None:
    import typst

    if sys.platform == "linux":
        # Any click takes the processor from a card at once. A sandbox may forbid this.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    compiler = typst.Compiler(template)
    with suppress(EOFError, BrokenPipeError):
        while True:
            try:
                result: object = compiler.compile(**pickle.load(sys.stdin.buffer))
            except typst.TypstError as error:
                result = error.message
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(sys.argv[1])
