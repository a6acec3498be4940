"""A temporary folder for a run. It can hold a whole archive, so one that a killed run has left is removed."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "getess-run-"
_LOCK = "lock"
_WAS_LOCKED = "was-locked"
"""Tells the folder of a run that is dead from that of one which has only just begun."""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as name, FileLock(Path(name, _LOCK)):
        (folder := Path(name)).joinpath(_WAS_LOCKED).touch()
        for other in set(folder.parent.glob(f"{_PREFIX}*")) - {folder}:
            with suppress(OSError):  # Also filelock's Timeout.
                _remove_if_dead(other, os.lstat(folder).st_uid)
        yield folder


def _remove_if_dead(folder: Path, user: int) -> None:
    if not folder.is_symlink() and os.lstat(folder).st_uid == user and (folder / _WAS_LOCKED).exists():
        with FileLock(folder / _LOCK, blocking=False):
            pass
        shutil.rmtree(folder)
