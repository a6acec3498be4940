"""Jobs in several processes, with their outcomes in the order of the jobs.

The standard library's pools share one pipe, and wait for ever if a worker is killed while it writes to it. With a pipe
each, a worker's death shows at once, and tells which site it was reading.
"""

import multiprocessing
import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait

from getess.errors import GetessError
from getess.run.job import Job, Outcome, run_job, skipped

_JOBS_AHEAD = 4
"""Per worker: enough that a large site does not leave the others idle, few enough that memory stays flat."""


def run_in_workers(jobs: Iterable[Job], count: int) -> Generator[tuple[Job, Outcome], None, None]:
    with closing(Workers(count)) as workers:
        yield from workers.run(jobs)


class Workers:
    """They serve any number of runs. With a count of 0, this process does the work."""

    def __init__(self, count: int) -> None:
        self._count, self._workers = count, [_Worker() for _ in range(count)]

    def run(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Outcome]]:
        waiting = iter(jobs)
        if not self._count:
            yield from ((job, run_job(job)) for job in waiting)
        started: deque[Job] = deque()
        finished: dict[str, Outcome] = {}
        while True:
            for worker in self._workers:
                if not worker.job and len(started) < self._count * _JOBS_AHEAD and (job := next(waiting, None)):
                    started.append(job)
                    worker.begin(job)
            if not started:
                return
            if started[0].site in finished:
                oldest = started.popleft()
                yield oldest, finished.pop(oldest.site)
                continue
            ready = wait([worker.pipe for worker in self._workers if worker.job])
            for worker in self._workers:
                if (job := worker.job) and worker.pipe in ready:
                    finished[job.site] = worker.finish(job)

    def close(self) -> None:
        for worker in self._workers:
            worker.end()


class _Worker:
    def __init__(self) -> None:
        self.job: Job | None = None
        self._start()

    def begin(self, job: Job) -> None:
        self.job = job
        with suppress(OSError):  # If the process is gone, `finish` says so.
            self.pipe.send(job)

    def finish(self, job: Job) -> Outcome:
        self.job = None
        try:
            answer: Outcome | GetessError = self.pipe.recv()
        except (EOFError, OSError):
            self.end()
            self._start()
            return skipped(job, "its worker process ended early, perhaps for lack of memory")
        if isinstance(answer, GetessError):
            raise answer
        return answer

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _start(self) -> None:
        # A fork would copy the store's threads in the middle of their work.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        # The child inherits the mask. Otherwise Ctrl-C during its imports would print a traceback.
        _hold_interrupts(True)
        try:
            self._process.start()
        finally:
            _hold_interrupts(False)
        theirs.close()


def _serve(pipe: "Connection[Outcome | GetessError, Job]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which ends this process.
    with suppress(EOFError, OSError):  # The parent is gone.
        while True:
            try:
                pipe.send(run_job(pipe.recv()))
            except GetessError as error:
                pipe.send(error)


def _hold_interrupts(hold: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # Its first start would lift the mask again.
        signal.pthread_sigmask(signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK, {signal.SIGINT})
