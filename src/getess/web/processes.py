"""Processes that stay between requests, and are ended when one takes too long. They speak as `evaluator.py` does."""

import os
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto

from getess.store.evaluator import receive, send

QUICK_AT_ONCE = min((os.cpu_count() or 1) + 1, 8)
"""Each process has a cache of its own, so a few that are used all the time answer much faster than many."""
_TICK_SECONDS = 0.05
_START_SECONDS = 10.0
"""A request waits at least so long for a process, however short its own time is."""
_IDLE_SECONDS = 120.0
_LONG_SECONDS = 1.0


class Why(Enum):
    TIME = auto()
    CROWDED = auto()
    ABANDONED = auto()
    CRASH = auto()


class Ended(Exception):
    def __init__(self, why: Why, status: int = 0) -> None:
        self.why, self.status = why, status


@dataclass(eq=False)
class _Worker:
    process: "subprocess.Popen[bytes]"
    since: float = field(default_factory=time.monotonic)
    """When it began its request, or finished the last."""
    holds: str | None = None
    deadline: float = 0.0
    abandoned: threading.Event | None = None
    killed: Why | None = None

    def ask(self, request: bytes) -> tuple[bytes, bool]:
        assert self.process.stdin and self.process.stdout
        send(self.process.stdin, request)
        return receive(self.process.stdout)

    def kill(self, why: Why) -> None:
        self.killed = self.killed or why
        self.process.kill()

    def end(self) -> int:
        self.process.kill()
        for stream in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                if stream:
                    stream.close()
        return self.process.wait()


class Pool:
    """For any number of threads. No process is started before the first call."""

    def __init__(self, command: Sequence[str], greeting: bytes, *, most: int, most_long: int, spare: int) -> None:
        """A new process gets work only when it has answered the greeting, for a busy one is often free sooner.

        When all places are taken, long requests beyond the oldest `most_long` are ended to let quick ones in.
        """
        self._command, self._greeting = command, greeting
        self._most, self._most_long, self._spare = most, most_long, spare
        self._starting: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._busy: list[_Worker] = []
        self._waiting = 0
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._overseer: threading.Thread | None = None

    def call(
        self, request: bytes, seconds: float, *, holds: str | None = None, abandoned: threading.Event | None = None
    ) -> bytes:
        """Raises Ended. `holds` names what the process keeps open afterwards."""
        worker, is_last = self._take(seconds, holds, abandoned), True
        try:
            answer, is_last = worker.ask(request)
            return answer
        except (EOFError, OSError):
            status = worker.process.wait()  # If it lingers, its deadline still holds.
            raise Ended(worker.killed or Why.CRASH, status) from None
        finally:
            self._give_back(worker, is_last)

    def keep_only(self, held: str | None) -> None:
        """End the idle processes that hold anything else."""
        with self._changed:
            self._drop([worker for worker in self._idle if worker.holds not in (None, held)])

    def process_ids(self) -> tuple[list[int], list[int]]:
        """Of the busy ones, and of the idle ones."""
        with self._changed:
            return [one.process.pid for one in self._busy], [one.process.pid for one in self._idle]

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            for worker in (*self._starting, *self._busy):
                worker.kill(Why.ABANDONED)
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._starting)
            self._drop(self._idle[:])

    def _take(self, seconds: float, holds: str | None, abandoned: threading.Event | None) -> _Worker:
        with self._changed:
            if not self._overseer:
                self._overseer = threading.Thread(target=self._oversee, daemon=True)
                self._overseer.start()
            self._waiting += 1
            try:
                if not self._changed.wait_for(self._can_go_on, max(seconds, _START_SECONDS)):
                    raise Ended(Why.CROWDED)
            finally:
                self._waiting -= 1
            if self._closed.is_set():
                raise Ended(Why.ABANDONED)
            worker = self._idle.pop()  # The last one used has the warmest cache.
            worker.since, worker.holds, worker.abandoned = time.monotonic(), holds, abandoned
            worker.deadline = worker.since + seconds
            self._busy.append(worker)
            return worker

    def _can_go_on(self) -> bool:
        while self._idle and self._idle[-1].process.poll() is not None:
            self._drop(self._idle[-1:])
        return bool(self._idle) or self._closed.is_set()

    def _give_back(self, worker: _Worker, is_last: bool) -> None:
        with self._changed:
            self._busy.remove(worker)
            if is_kept := not (is_last or worker.killed or self._closed.is_set()):
                worker.since = time.monotonic()
                self._idle.append(worker)
            self._changed.notify()
        if not is_kept:
            worker.end()

    def _start(self) -> None:
        # In a group of its own, Ctrl-C cannot make it print a traceback while it starts.
        process = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0)
        self._starting.append(worker := _Worker(process))
        threading.Thread(target=self._greet, args=(worker,), daemon=True).start()

    def _greet(self, worker: _Worker) -> None:
        with suppress(EOFError, OSError):  # A dead one is dropped when its turn comes.
            worker.ask(self._greeting)
        with self._changed:
            self._starting.remove(worker)
            self._idle.insert(0, worker)
            self._changed.notify_all()

    def _drop(self, workers: Sequence[_Worker]) -> None:
        for worker in workers:
            self._idle.remove(worker)
            worker.end()

    def _oversee(self) -> None:
        while True:
            with self._changed:
                if self._closed.is_set():
                    return
                self._end_overdue(now := time.monotonic())
                self._keep_enough(now)
            self._closed.wait(_TICK_SECONDS)

    def _end_overdue(self, now: float) -> None:
        is_full = len(self._busy) >= self._most
        for place, worker in enumerate([worker for worker in self._busy if not worker.killed]):
            if now > worker.deadline:
                worker.kill(Why.TIME)
            elif worker.abandoned and worker.abandoned.is_set():
                worker.kill(Why.ABANDONED)
            elif is_full and place >= self._most_long and now - worker.since > _LONG_SECONDS:
                worker.kill(Why.CROWDED)

    def _keep_enough(self, now: float) -> None:
        """A process with a quick request counts as free: more processes would only share the same cores."""
        surplus = self._idle[: max(len(self._idle) - self._spare, 0)]
        self._drop([worker for worker in surplus if now - worker.since > _IDLE_SECONDS])
        free = len(self._starting) + len(self._idle)
        quick = sum(now - worker.since < _TICK_SECONDS for worker in self._busy)
        needed = min(self._waiting + quick, QUICK_AT_ONCE) if quick else self._waiting
        wanted = max(self._spare, needed) - free - quick
        with suppress(OSError):  # Requests wait for the processes that there are.
            for _ in range(min(wanted, self._most - free - len(self._busy))):
                self._start()
