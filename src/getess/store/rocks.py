"""What a large store must know of RocksDB, which lies under Oxigraph and takes no settings from here.

Each load adds a file to each of eleven indexes. While a database is open for writing, RocksDB merges them in the
background, and closing it throws an unfinished merge away. `flush` waits for the merge once an index has about twenty
such files, and a merge rewrites the whole index. Each file that is not merged slows every look-up a little.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

MOST_FILES = 1000
"""A long run lets so many gather before it waits for a merge."""
_NICER = 10
_SPARE_DESCRIPTORS = 256
_OPEN_AT_ONCE = 3
"""A writer's snapshot and its draft, and a snapshot that something still reads."""


def may_stay_unflushed(database: Path) -> bool:
    """Whether all that was written is in files of its own, as after the bulk loader, and these are not too many."""
    try:
        is_logged = any(log.stat().st_size for log in database.glob("*.log"))
    except FileNotFoundError:  # RocksDB has just removed one.
        return False
    return not is_logged and _files(database) < MOST_FILES and allow_open_files(database)


def merge_in_spare_time() -> None:
    """So that merges, of which most are thrown away, take no core from the workers. Linux has a priority by thread."""
    for thread in Path("/proc/self/task").glob("*"):
        with suppress(OSError):
            if (thread / "comm").read_bytes() == b"rocksdb:low\n":
                os.setpriority(os.PRIO_PROCESS, int(thread.name), os.getpriority(os.PRIO_PROCESS, 0) + _NICER)


def allow_open_files(database: Path) -> bool:
    """RocksDB keeps its files open, and each database counts on all that the process may have: often 256 or 1,024.

    False where the system allows fewer than might be needed.
    """
    if sys.platform != "win32":
        import resource

        wanted = _SPARE_DESCRIPTORS + _OPEN_AT_ONCE * _files(database)
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard) if hard >= 0 else wanted, hard))
            return resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= wanted
    return True


def _files(database: Path) -> int:
    return sum(1 for _ in database.glob("*.sst"))
