"""Sites read by as many workers as pays, with their outcomes in the order of the jobs."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Protocol

from getess.run.crew import Crew
from getess.run.job import Job, Outcome, run_job
from getess.run.report import Listener
from getess.run.workers.process import CAN_START
from getess.run.workers.usage import usable_cores
from getess.run.workers.window import AHEAD_BYTES, Window, held_bytes
from getess.run.workers.worker import Worker

PAGES_FOR_A_WORKER = 100
"""Fewer are read sooner than another worker starts."""


class Readers(Protocol):
    """They serve any number of runs, one after the other."""

    def run(
        self, jobs: Iterable[Job], on_page: Callable[[int], None] = ...
    ) -> Generator[tuple[Job, Outcome], None, None]:
        """`on_page` may hear how many pages of the next job are read."""

    def close(self) -> None: ...


def hire(crew: Crew, listener: Listener) -> closing[Readers]:
    if not crew.scheduler:
        return closing(Pool(crew))
    from getess.run.cluster.client import Cluster

    return closing(Cluster(crew.scheduler, crew, listener))


def read_again(job: Job, crew: Crew) -> Outcome:
    """One job beside a run, on this machine. Never in this process: the run may have given up one of its pages."""
    with closing(Pool(replace(crew, workers=1, apart=True))) as pool:
        [(_, outcome)] = pool.run([job])
    return outcome


@dataclass(slots=True)
class _Task:
    job: Job
    result: Outcome | BaseException | None = None
    bytes: int = 0


class Pool:
    """Each worker has a thread here that feeds it while the caller writes.

    A single worker has none: reading and writing then take turns, and the run takes one core.
    """

    def __init__(self, crew: Crew) -> None:
        self._crew, self._most = crew, (crew.workers or usable_cores()) if CAN_START else 1
        has_limits = crew.page_timeout or crew.page_memory
        self._is_apart = bool(crew.apart or has_limits or (crew.workers or 1) > 1)
        self._pages = 0
        self._alone = Worker(crew)
        self._threads: dict[Worker, threading.Thread] = {}
        self._changed = threading.Condition()
        self._queue: deque[_Task] = deque()
        self._busy: set[Worker] = set()
        self._finished_bytes = 0
        self._is_closed = False

    def run(
        self, jobs: Iterable[Job], on_page: Callable[[int], None] = lambda done: None
    ) -> Generator[tuple[Job, Outcome], None, None]:
        window, tasks = Window(jobs), deque[_Task]()
        while True:
            for job in window.more(self._count()):
                tasks.append(task := _Task(job))
                self._pages += len(job.captures) + len(job.stored)
                with self._changed:
                    self._queue.append(task)
                    self._add_workers()
                    self._changed.notify_all()
            if not tasks:
                return
            job = (task := tasks.popleft()).job
            yield job, self._awaited(task) if self._threads else self._read(self._queue.popleft().job, on_page)
            window.done(job)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            for worker in self._busy:
                worker.dismiss()
            self._changed.notify_all()
        for worker, thread in self._threads.items():
            thread.join()
            if worker is not self._alone:
                worker.close(spare=False)
        self._alone.close(spare=True)

    def _count(self) -> int:
        return self._most if self._crew.workers else max(min(self._most, self._pages // PAGES_FOR_A_WORKER), 1)

    def _add_workers(self) -> None:
        wanted = min(self._count(), len(self._queue) + len(self._busy))
        while wanted > max(len(self._threads), 1):
            for worker in [Worker(self._crew)] if self._threads else [self._alone, Worker(self._crew)]:
                thread = threading.Thread(target=self._feed, args=[worker], daemon=True)
                thread.start()
                self._threads[worker] = thread

    def _read(self, job: Job, on_page: Callable[[int], None]) -> Outcome:
        if CAN_START and (self._is_apart or self._pages >= 2 * PAGES_FOR_A_WORKER):
            return self._alone.read(job, on_page)
        return run_job(job, on_page)

    def _awaited(self, task: _Task) -> Outcome:
        with self._changed:
            self._changed.wait_for(lambda: task.result is not None)
            self._finished_bytes -= task.bytes
            self._changed.notify_all()
        if isinstance(task.result, BaseException):
            raise task.result
        assert task.result
        return task.result

    def _feed(self, worker: Worker) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._is_closed or (self._queue and self._finished_bytes < AHEAD_BYTES))
                if self._is_closed:
                    return
                task = self._queue.popleft()
                self._busy.add(worker)
            result: Outcome | BaseException
            try:
                result = worker.read(task.job)
                task.bytes = held_bytes(result.pages)
            except BaseException as error:  # The caller raises it when the job's turn comes.
                result = error
            with self._changed:
                task.result = result
                self._finished_bytes += task.bytes
                self._busy.remove(worker)
                self._changed.notify_all()
            del task, result
