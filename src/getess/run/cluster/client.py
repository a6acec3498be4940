"""Hands jobs to a Dask scheduler, and their outcomes on in the order of the jobs."""

import logging
import pickle
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from getess.errors import GetessError, PageError
from getess.gather.capture import Capture, FailedCapture, HeldCapture
from getess.run.cluster.edition import edition
from getess.run.cluster.parcel import Parcel
from getess.run.crew import Crew
from getess.run.job import Job, Outcome, pages_to_keep, skipped
from getess.run.report import Listener
from getess.run.settings import Settings
from getess.run.workers.window import Window

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 30
"""A cluster that grows with demand starts its workers only when there are tasks."""
BUSY_SECONDS = 10
"""After so long without a turn, the user is told why nothing happens."""
_TICK_SECONDS = 1.0
_ROUNDS = 3
"""Dask itself gives a task up when a few workers have died under it. No page can cause that, so it is sent again."""


def _portable_errand() -> Callable[[str, bytes, bytes], bytes | str]:
    """An inner function travels as code. So the scheduler needs no getess, and a worker can say that it lacks it."""

    def read_site(wanted: str, parcel: bytes, job: bytes) -> bytes | str:
        from distributed import get_worker

        who = f"The Dask worker {get_worker().address}"
        try:
            from getess.run.cluster.edition import edition

            if (found := edition()) != wanted:
                return f"{who} has getess {found}, and this is {wanted}. Install the same on both, and restart it."
            from getess.errors import GetessError
            from getess.run.cluster.errand import do
        except ImportError as error:
            return f"{who} cannot import getess ({error}). Install getess {wanted.split()[0]} there, and restart it."
        try:
            return do(parcel, job)
        except (GetessError, OSError) as error:
            return f"{who} cannot read the pages: {error}"

    return read_site


class Cluster:
    def __init__(self, address: str, crew: Crew, listener: Listener) -> None:
        """`crew.workers`, if given, bounds the sites that are under way at once."""
        try:
            from distributed import Client
        except ImportError:
            raise GetessError("--scheduler needs Dask. In getess's folder, run: pip install '.[dask]'") from None
        from getess.run.cluster.address import check, no_scheduler

        check(address, CONNECT_SECONDS)
        self._address, self._crew, self._listener = address, crew, listener
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False, direct_to_workers=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, RuntimeError) as error:
            raise no_scheduler(address, error) from None
        self._errand = _portable_errand()
        self._parcel: tuple[Settings, Any] | None = None
        self._threads, self._counted_at = 0, -_TICK_SECONDS
        self._has_said_busy = False

    def run(
        self, jobs: Iterable[Job], on_page: Callable[[int], None] = lambda done: None
    ) -> Generator[tuple[Job, Outcome], None, None]:
        window, sent = Window(map(_with_its_pages, jobs), at_most=self._crew.workers), deque[tuple[Job, Any]]()
        while True:
            sent.extend((job, self._send(job)) for job in window.more(max(self._count_threads(), 1)))
            if not sent:
                return
            job = sent[0][0]
            yield job, self._outcome(*sent.popleft())
            window.done(job)

    def close(self) -> None:
        self._parcel = None
        logger = logging.getLogger("distributed.client")  # It logs a traceback if it was looking for a lost scheduler.
        was_disabled, logger.disabled = logger.disabled, True
        with suppress(OSError):
            self._client.close()
        logger.disabled = was_disabled

    def _send(self, job: Job) -> Any:
        if not (self._parcel and self._parcel[0] is job.settings):
            parcel = pickle.dumps(Parcel.of(replace(job.settings, crew=self._crew)))
            # As the result of a task, it reaches each worker once, and unlike scattered data survives their death.
            self._parcel = job.settings, self._submit(bytes, parcel)
        return self._submit(self._errand, edition(), self._parcel[1], pickle.dumps(job.without_settings()))

    def _submit(self, function: Callable[..., object], *arguments: object) -> Any:
        with self._connected(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(function, *arguments, pure=False)

    def _outcome(self, job: Job, future: Any) -> Outcome:
        from distributed import KilledWorker

        for rounds_left in reversed(range(_ROUNDS)):
            try:
                answer = self._result(future)
                break
            except KilledWorker:
                if not rounds_left:
                    return skipped(job, "the Dask workers that took it died again and again; they may lack memory")
                self._parcel = None
                future = self._send(job)
        if isinstance(answer, str):
            raise GetessError(answer)
        outcome: Outcome = pickle.loads(answer)
        fresh = {key: capture for key, capture in job.given().items() if key in outcome.read}
        return replace(outcome, pages=pages_to_keep(job, fresh)) if outcome.site else outcome

    def _result(self, future: Any) -> bytes | str:
        ticks_alone = ticks_with_workers = 0
        while True:
            with self._connected(), suppress(TimeoutError):
                answer: bytes | str = future.result(_TICK_SECONDS)
                return answer
            ticks_alone = 0 if self._count_threads() else ticks_alone + 1
            ticks_with_workers = 0 if ticks_alone else ticks_with_workers + 1
            if ticks_with_workers * _TICK_SECONDS >= BUSY_SECONDS and not self._has_said_busy:
                ticks_with_workers, self._has_said_busy = 0, self._awaits_its_turn() and not future.done()
                if self._has_said_busy:
                    self._listener.remark(
                        f"Waiting for the workers of {self._address}, which are busy with other work."
                    )
            if ticks_alone == 1:
                self._listener.remark(f"Waiting for a worker to join {self._address}.")
            if ticks_alone * _TICK_SECONDS >= NO_WORKER_SECONDS:
                raise GetessError(
                    f"The Dask scheduler has had no worker for {NO_WORKER_SECONDS} seconds. "
                    f"Start some with: dask worker {self._address}"
                )

    def _awaits_its_turn(self) -> bool:
        """No thread works for this run. Only the workers know: the scheduler hands them tasks in advance."""
        client = self._client
        with suppress(Exception):  # A worker may be dying, and no run should end over a remark.
            return not client.sync(client.scheduler.call_stack, keys=[*client.futures], callback_timeout=_TICK_SECONDS)
        return False

    def _count_threads(self) -> int:
        if time.monotonic() - self._counted_at >= _TICK_SECONDS:
            with self._connected():
                self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        return self._threads

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise GetessError(
                f"The Dask scheduler at {self._address} has gone or was restarted. Run the command again."
            ) from None


def _with_its_pages(job: Job) -> Job:
    return replace(job, captures=tuple(map(_loaded, job.captures)))


def _loaded(capture: Capture) -> Capture:
    try:
        return replace(HeldCapture.of(capture.load()), label=capture.label)
    except PageError as error:
        return FailedCapture(capture.site, capture.url, capture.fetched_at, capture.label, capture.path, str(error))
