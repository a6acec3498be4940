"""Jobs in several processes, with their outcomes in the order of the jobs."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from getess.errors import GetessError
from getess.run.job import Job, Outcome, run_job

_JOBS_AHEAD = 4
"""Per worker: enough that a large site does not leave the others idle, few enough that memory stays flat."""


def run_in_workers(jobs: Iterable[Job], workers: int) -> Generator[tuple[Job, Outcome], None, None]:
    # A fork would copy the store's threads in the middle of their work.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), initializer=_end_quietly_on_interrupt)
    pending: deque[tuple[Job, Future[Outcome]]] = deque()

    def oldest() -> tuple[Job, Outcome]:
        job, future = pending.popleft()
        return job, future.result()

    try:
        for job in jobs:
            # Submitting may start a worker, which would print a traceback if interrupted during its imports.
            _hold_interrupts(True)
            try:
                pending.append((job, pool.submit(run_job, job)))
            finally:
                _hold_interrupts(False)
            if len(pending) >= workers * _JOBS_AHEAD:
                yield oldest()
        while pending:
            yield oldest()
    except BrokenProcessPool:
        raise GetessError("A worker process ended early, perhaps for lack of memory. Try fewer workers.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _end_quietly_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _hold_interrupts(False)


def _hold_interrupts(hold: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK, {signal.SIGINT})
