"""What the machine offers, and what a process takes of it. Where the system does not tell, nothing is limited."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from mmap import PAGESIZE
from pathlib import Path

WORKER_BYTES = 500 << 20
"""What a worker may take with all its dictionaries loaded and an ordinary site at hand. The writer counts as one."""


def usable_cores(root: Path = Path("/")) -> int:
    """No more than a container's quota pays for, and than there is memory for workers."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    limits = [cores]
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * PAGESIZE // WORKER_BYTES - 1)
    for folder in _control_groups(root):
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            if len(quota := [number for name in names for number in _numbers(folder / name)]) == 2:
                limits.append(math.ceil(quota[0] / quota[1]))
        for name in ("memory.max", "memory.limit_in_bytes"):
            limits += [size // WORKER_BYTES - 1 for size in _numbers(folder / name)]
    return max(min(limits), 1)


def resident_bytes(pid: int) -> int:
    numbers = _numbers(Path(f"/proc/{pid}/statm"))
    return numbers[1] * PAGESIZE if numbers else 0


def seconds_queued(pid: int) -> float:
    """How long it has waited for a core."""
    numbers = _numbers(Path(f"/proc/{pid}/schedstat"))
    return numbers[1] / 1e9 if numbers else 0.0


def is_stopped(pid: int) -> bool:
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2][:1] in (b"T", b"t")
    return False


def _control_groups(root: Path) -> Iterator[Path]:
    """Those of this process and all above them, in version 1 or 2."""
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            own = Path(name.lstrip("/"))
            yield from (root / "sys/fs/cgroup" / controllers / group for group in (own, *own.parents))


def _numbers(path: Path) -> list[int]:
    """Without "max" and -1, which stand for no limit."""
    with suppress(OSError):
        return [int(word) for word in path.read_bytes().split() if word.isdigit()]
    return []
