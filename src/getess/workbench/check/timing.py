"""Time one pattern on long lines. This runs in a process that can be ended, so it imports next to nothing."""

import re
import time
from collections.abc import Sequence

SCREEN, SHORT, LONG = 600, 2_000, 8_000
FINALISTS = 2

Probe = tuple[str, str]
"""How a line begins, and what it then repeats."""


def worst_probe(source: str, probes: Sequence[Probe]) -> tuple[Probe, float, float]:
    """With its CPU seconds on a short and on a long line."""
    pattern = re.compile(source, re.VERBOSE)

    def seconds(probe: Probe, length: int) -> float:
        line = probe[0] + probe[1] * (length // len(probe[1])) + "\0"
        start = time.process_time()
        for _ in pattern.finditer(line):
            pass
        return time.process_time() - start

    slowest = sorted(probes, key=lambda probe: seconds(probe, SCREEN))[-FINALISTS:]
    return max(((probe, seconds(probe, SHORT), seconds(probe, LONG)) for probe in slowest), key=lambda one: one[2])
