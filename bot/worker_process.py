"""The child's side of `workers`. It is apart so that the child starts without asyncio."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress


def _serve() -> None:
    """Run jobs until the input closes, as it does if the bot is killed."""
    # Ctrl-C reaches every process of a terminal, and the bot may still want this job finished.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # Clicks come first, yet a job still gets a tenth of a busy core.
        os.nice(10)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            try:
                answer = pickle.dumps((job(), None))
            except Exception as error:
                error.add_note(f"In the worker:\n{traceback.format_exc()}")
                answer = pickle.dumps((None, error))
            answers.write(answer)
            answers.flush()


if __name__ == "__main__":
    _serve()
