"""Holds a worker to the limits of a page."""

import math
import time
from collections.abc import Sequence

from getess.run.crew import PAGE_MEGABYTES, PAGE_SECONDS, Crew
from getess.run.gauge import Stage
from getess.run.job import Mishap
from getess.run.workers.process import Process
from getess.run.workers.usage import WORKER_BYTES, is_stopped, resident_bytes, seconds_queued

TICK_SECONDS = 0.05
FROM_OUTSIDE = 5
"""So often must something happen at one page that others can do to a process too, before the page is blamed.

A new worker spends long on its first page, so a few kills in a row may all meet it there.
"""
WARM_UP_SECONDS = 4
"""A worker loads dictionaries and compiles grammars when a page first needs them, so in all it may be this late."""
_LONGEST_TICK = 1.0
"""After a longer one, the watcher itself was stopped or the machine asleep."""


class Watch:
    """Over one attempt. A step on the whole site may take, on top of the limits, as much as all before it took."""

    def __init__(self, process: Process, crew: Crew, urls: Sequence[str]) -> None:
        self._process, self._urls = process, urls
        self._seconds = (PAGE_SECONDS if crew.page_timeout is None else crew.page_timeout) or math.inf
        self._megabytes = (PAGE_MEGABYTES if crew.page_memory is None else crew.page_memory) or math.inf
        self._clock, self._elapsed = self._now(), 0.0
        self._first_size = resident_bytes(process.pid)
        self._step, self._deadline, self._ceiling = -1, math.inf, math.inf

    def excess(self) -> Mishap | None:
        """To be asked at every tick."""
        gauge, now, size = self._process.gauge, self._now(), resident_bytes(self._process.pid)
        stage, url, step = gauge.stage, gauge.url(self._urls), gauge.steps
        if stage is Stage.BEFORE:
            self._clock, self._first_size = now, size
            return None
        tick, self._clock = min(now - self._clock, _LONGEST_TICK), now
        self._elapsed += tick
        if step != self._step:
            self._step, is_site = step, stage is Stage.SITE
            # The second bound ends a loop that goes round the pages for ever.
            self._deadline = min(self._elapsed * (1 + is_site) + self._seconds, self._seconds * (len(self._urls) + 2))
            growth = max(size - self._first_size, 0) * is_site
            self._ceiling = max(size + growth + self._megabytes * 2**20, WORKER_BYTES)
        self._process.overtime += tick * (self._elapsed > self._deadline)
        if self._elapsed > self._deadline and self._process.overtime > WARM_UP_SECONDS:
            cause = f"it took more than {self._seconds:g} s (--page-timeout)"
            return Mishap(cause, stage, url, FROM_OUTSIDE if is_stopped(self._process.pid) else 1)
        if size > self._ceiling:
            return Mishap(f"it took more than {self._megabytes:,} MB of memory (--page-memory)", stage, url)
        return None

    def _now(self) -> float:
        """Without the time in which other processes had the cores, so that a busy machine loses no page."""
        return time.monotonic() - seconds_queued(self._process.pid)
