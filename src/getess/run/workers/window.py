"""How far the reading may run ahead of the writing."""

from collections.abc import Iterable, Iterator, Sequence

from getess.gather.capture import HeldCapture
from getess.gather.page import Page
from getess.run.job import HELD_BYTES, Job

AHEAD_PAGES = 1000
AHEAD_BYTES = 96 * 1024 * 1024
"""Enough that workers stay busy while a batch is written or a large site is read; little enough for flat memory."""
_JOBS_FOR_A_WORKER = 2


class Window:
    def __init__(self, jobs: Iterable[Job], *, at_most: int | None = None) -> None:
        self._waiting, self._at_most = iter(jobs), at_most
        self._jobs = self._pages = self._bytes = 0

    def more(self, workers: int) -> Iterator[Job]:
        """The jobs that may be begun now."""
        while self._has_room(workers) and (job := next(self._waiting, None)):
            self._count(job, 1)
            yield job

    def done(self, job: Job) -> None:
        self._count(job, -1)

    def _has_room(self, workers: int) -> bool:
        if self._jobs == self._at_most:
            return False
        if self._jobs < workers:
            return True
        return self._bytes < AHEAD_BYTES and (self._jobs < workers * _JOBS_FOR_A_WORKER or self._pages < AHEAD_PAGES)

    def _count(self, job: Job, sign: int) -> None:
        held = [capture.page for capture in job.captures if isinstance(capture, HeldCapture)]
        self._jobs += sign
        self._pages += sign * (len(job.captures) + len(job.stored))
        self._bytes += sign * (held_bytes(job.stored) + held_bytes(tuple(held)))


def held_bytes(pages: Sequence[Page]) -> int:
    """Without loading any."""
    return sum(len(page.body) for page in pages) if isinstance(pages, tuple) else HELD_BYTES
