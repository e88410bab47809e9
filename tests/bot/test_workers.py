import asyncio
import os
import signal
import time

import psutil
import pytest

from bot.workers import Unfinished, Worker


@pytest.fixture
def worker():
    made = Worker(deadline=60, patience=60)
    yield made
    made.abandon()


async def test_jobs_share_one_other_process(worker):
    assert (
        len({*await asyncio.gather(*(worker.run(os.getpid) for _ in range(9))), os.getpid()}) == 2
    )


async def test_a_job_runs_at_a_lower_priority(worker, monkeypatch):
    monkeypatch.delenv("STAND_IN_KEEPS_PRIORITY")
    own = os.PRIO_PROCESS, 0
    assert await worker.run(os.getpriority, *own) == min(os.getpriority(*own) + 10, 19)


async def test_a_jobs_error_is_raised_here_and_its_printing_does_no_harm(worker):
    with pytest.raises(ValueError, match="invalid literal"):
        await worker.run(int, "x")
    assert await worker.run(print, "noise", flush=True) is None
    assert await worker.run(int, "ff", base=16) == 255


async def test_a_crash_costs_one_job_and_a_death_at_rest_costs_none(worker):
    with pytest.raises(Unfinished):
        await worker.run(os._exit, 1)
    process = psutil.Process(await worker.run(os.getpid))
    process.kill()
    process.wait()
    assert await worker.run(len, b"x" * 5_000_000) == 5_000_000


async def test_ctrl_c_leaves_a_job_to_finish(worker):
    assert await worker.run(signal.raise_signal, signal.SIGINT) is None


async def test_a_job_that_overruns_is_killed():
    with pytest.raises(Unfinished, match="seconds"):
        await Worker(deadline=0.2).run(time.sleep, 600)


async def test_a_hung_job_holds_up_no_other():
    worker = Worker(deadline=600, patience=0.1)
    hung = asyncio.create_task(worker.run(time.sleep, 600))
    await asyncio.sleep(0.05)
    assert await asyncio.gather(worker.run(abs, -1), worker.run(abs, -2)) == [1, 2]
    worker.abandon()
    with pytest.raises(Unfinished):
        await hung


async def test_abandoning_fails_the_whole_queue_and_not_later_jobs(worker):
    jobs = [asyncio.create_task(worker.run(time.sleep, 600)) for _ in range(5)]
    await asyncio.sleep(0.05)
    worker.abandon()
    outcomes = await asyncio.gather(*jobs, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [Unfinished] * 5
    assert await worker.run(abs, -1) == 1


async def test_an_idle_process_leaves():
    pid = await Worker(deadline=60, idle=0.05).run(os.getpid)
    async with asyncio.timeout(30):
        while psutil.pid_exists(pid):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
