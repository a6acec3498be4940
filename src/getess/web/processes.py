"""Processes that stay between requests, and are ended when one takes too long. They speak as `evaluator.py` does."""

import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto

from getess.store.evaluator import receive, send

_TICK_SECONDS = 0.05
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

    def __init__(self, command: Sequence[str], *, most: int, most_long: int, spare: int) -> None:
        """When all places are taken, long requests beyond the oldest `most_long` are ended to let quick ones in."""
        self._command, self._most, self._most_long, self._spare = command, most, most_long, spare
        self._idle: list[_Worker] = []
        self._busy: list[_Worker] = []
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._overseer: threading.Thread | None = None

    def call(
        self, request: bytes, seconds: float, *, holds: str | None = None, abandoned: threading.Event | None = None
    ) -> bytes:
        """Raises Ended. `holds` names what the process keeps open afterwards."""
        worker, is_last = self._take(seconds, holds, abandoned), True
        try:
            assert worker.process.stdin and worker.process.stdout
            send(worker.process.stdin, request)
            answer, is_last = receive(worker.process.stdout)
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
            for worker in self._busy:
                worker.kill(Why.ABANDONED)
            self._drop(self._idle[:])
            self._changed.notify_all()

    def _take(self, seconds: float, holds: str | None, abandoned: threading.Event | None) -> _Worker:
        with self._changed:
            if not self._changed.wait_for(lambda: len(self._busy) < self._most or self._closed.is_set(), seconds):
                raise Ended(Why.CROWDED)
            if self._closed.is_set() or (abandoned and abandoned.is_set()):
                self._changed.notify()
                raise Ended(Why.ABANDONED)
            if not self._overseer:
                self._overseer = threading.Thread(target=self._oversee, daemon=True)
                self._overseer.start()
            while self._idle and self._idle[-1].process.poll() is not None:
                self._drop(self._idle[-1:])
            worker = self._idle.pop() if self._idle else self._start()  # The last one used has the warmest cache.
            worker.since, worker.holds, worker.abandoned = time.monotonic(), holds, abandoned
            worker.deadline = worker.since + seconds
            self._busy.append(worker)
            return worker

    def _give_back(self, worker: _Worker, is_last: bool) -> None:
        with self._changed:
            self._busy.remove(worker)
            if is_kept := not (is_last or worker.killed or self._closed.is_set()):
                worker.since = time.monotonic()
                self._idle.append(worker)
            self._changed.notify()
        if not is_kept:
            worker.end()

    def _start(self) -> _Worker:
        # In a group of its own, Ctrl-C cannot make it print a traceback while it starts.
        return _Worker(subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0))

    def _drop(self, workers: Sequence[_Worker]) -> None:
        for worker in workers:
            self._idle.remove(worker)
            worker.end()

    def _oversee(self) -> None:
        while not self._closed.wait(_TICK_SECONDS):
            with self._changed:
                now, is_full = time.monotonic(), len(self._busy) >= self._most
                for place, worker in enumerate([worker for worker in self._busy if not worker.killed]):
                    if now > worker.deadline:
                        worker.kill(Why.TIME)
                    elif worker.abandoned and worker.abandoned.is_set():
                        worker.kill(Why.ABANDONED)
                    elif is_full and place >= self._most_long and now - worker.since > _LONG_SECONDS:
                        worker.kill(Why.CROWDED)
                surplus = self._idle[: max(len(self._idle) - self._spare, 0)]
                self._drop([worker for worker in surplus if now - worker.since > _IDLE_SECONDS])
                if len(self._idle) < self._spare and not is_full and not self._closed.is_set():
                    with suppress(OSError):  # The next request will report it.
                        self._idle.insert(0, self._start())
