"""Time one pattern on long lines. This runs in a process that can be ended, so it imports next to nothing."""

import re
import time
from collections.abc import Callable, Sequence

SCREEN, SHORT, LONG = 600, 2_000, 8_000
FINALISTS, TRIES = 4, 3
WORTH_REPEATING = 0.2
"""Seconds. A longer time is no accident."""

Probe = tuple[str, str, str]
"""How a line begins, what it then repeats, and how it ends."""


def worst_probe(source: str, probes: Sequence[Probe]) -> tuple[Probe, float, float]:
    """With its CPU seconds on a short and on a long line."""
    search = re.compile(source, re.VERBOSE).findall
    long, worst = max((seconds(search, one, LONG), one) for one in finalists(search, probes))
    # A busy machine only ever adds time, so the quickest try on each line counts.
    again = (seconds(search, worst, LONG) for _ in range(TRIES - 1 if long < WORTH_REPEATING else 0))
    long = min([long, *again])
    return worst, min(seconds(search, worst, SHORT) for _ in range(TRIES)), long


def finalists(search: Callable[[str], object], probes: Sequence[Probe]) -> list[Probe]:
    return sorted(probes, key=lambda probe: seconds(search, probe, SCREEN))[-FINALISTS:]


def seconds(search: Callable[[str], object], probe: Probe, length: int) -> float:
    lead, unit, end = probe
    line = lead + unit * (length // len(unit)) + end
    start = time.thread_time()
    search(line)
    return time.thread_time() - start
