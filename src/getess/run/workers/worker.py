"""One worker: it reads a site in a process, and starts another when a page has cost it that one."""

import selectors
import signal
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from getess.errors import GetessError
from getess.run.blame import persevere
from getess.run.crew import Crew
from getess.run.gauge import Stage
from getess.run.job import Job, Mishap, Outcome
from getess.run.workers.briefing import Briefing
from getess.run.workers.process import Process, keep, module_path, receive, send, take
from getess.run.workers.usage import resident_bytes
from getess.run.workers.watch import FROM_OUTSIDE, TICK_SECONDS, Watch

BLOATED_BYTES = 700 << 20
"""Python gives little memory back after a large site, so a worker of this size is replaced."""
_FALSE_STARTS = 10
_SENT_BY_OTHERS = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT")


class Dismissed(Exception):
    """The run has ended, and nobody waits for the site."""


class Worker:
    def __init__(self, crew: Crew, briefing: Briefing | None = None, modules: Sequence[str] = ()) -> None:
        """`modules` are folders with plug-ins that were sent to this machine."""
        self._crew, self._briefing, self._path = crew, briefing, [*modules, *module_path()]
        self._process: Process | None = None
        self._is_dismissed, self._changing = False, threading.Lock()

    def read(self, job: Job, on_tick: Callable[[int], None] = lambda done: None) -> Outcome:
        """`on_tick` hears how many pages are read. It may raise to end the work."""
        if not (self._briefing and self._briefing.settings is job.settings):
            self._briefing = Briefing(job.settings)
        return persevere(job, lambda job: self._attempt(job, on_tick))

    def dismiss(self) -> None:
        """Ends `read` in another thread."""
        with self._changing:
            self._is_dismissed = True
            if self._process:
                self._process.kill()

    def close(self, *, spare: bool) -> None:
        if spare and self._process and not self._is_dismissed:
            keep(self._process)
            self._process = None
        self._drop()

    def _attempt(self, job: Job, on_tick: Callable[[int], None]) -> Outcome | Mishap:
        for _ in range(_FALSE_STARTS):
            process, excess = self._started(), None
            try:
                with suppress(EOFError, ConnectionError):
                    if not (excess := self._watched(process, job, on_tick)):
                        return self._answer(process)
            except BaseException:
                self._drop()
                raise
            status, gauge = self._drop(), process.gauge
            if excess:
                return excess
            if gauge.stage is not Stage.BEFORE:
                # The kernel's kill for lack of memory looks like anybody's.
                proof = FROM_OUTSIDE if _end_of(status) in _SENT_BY_OTHERS else 2
                return Mishap(_death(status), gauge.stage, gauge.url(job.urls()), proof)
        raise GetessError(
            f"A worker process ended {_FALSE_STARTS} times before it read a page ({_end_of(status)}). "
            "The machine may lack memory, or a plug-in may fail when it is imported."
        )

    def _watched(self, process: Process, job: Job, on_tick: Callable[[int], None]) -> Mishap | None:
        """Hands over the job, and waits for the answer. Gives the limit that was passed first, if any."""
        process.gauge.reset()
        watch = Watch(process, self._crew, job.urls())
        news, process.briefing = self._briefing if process.briefing is not self._briefing else None, self._briefing
        send(process.channel, (news, job.without_settings()))
        with selectors.PollSelector() as selector:
            selector.register(process.channel, selectors.EVENT_READ)
            while not selector.select(TICK_SECONDS):
                if excess := watch.excess():
                    return excess
                on_tick(process.gauge.pages_done)
        return None

    def _answer(self, process: Process) -> Outcome | Mishap:
        answer: Outcome | Mishap | GetessError = receive(process.channel)
        if isinstance(answer, GetessError):
            raise answer
        if resident_bytes(process.pid) > BLOATED_BYTES:
            self._drop()
        return answer

    def _started(self) -> Process:
        with self._changing:
            if self._is_dismissed:
                raise Dismissed
            self._process = self._process or take(self._path)
            return self._process

    def _drop(self) -> int:
        with self._changing:
            process, self._process = self._process, None
        return process.end() if process else 0


def _end_of(status: int) -> str:
    with suppress(ValueError):
        return signal.Signals(-status).name
    return f"exit status {status}"


def _death(status: int) -> str:
    return f"it ended its worker ({_end_of(status)})" + ", perhaps for lack of memory" * (status == -signal.SIGKILL)
