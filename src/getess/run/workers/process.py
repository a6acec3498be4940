"""Start, keep and end worker processes. This imports little, so that one can start while its parent still loads.

They are not those of `multiprocessing`, which would run the user's script again in each, and cannot be started by a
Dask worker. A fork would copy the store's threads and locks.
"""

import atexit
import os
import pickle
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from mmap import mmap
from typing import Any

from getess.run.gauge import GAUGE_BYTES, Gauge

CAN_START = os.name == "posix" and bool(sys.executable)
SPARE_SECONDS = 30
"""So long a worker waits for another run."""

_PROGRAM = "import sys; sys.path[:] = sys.argv[4:]; from getess.run.workers.child import main; main()"
_LENGTH = struct.Struct("Q")


def send(channel: socket.socket, message: object) -> None:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    channel.sendall(_LENGTH.pack(len(data)))
    channel.sendall(data)


def receive(channel: socket.socket) -> Any:
    """Raises EOFError."""
    return pickle.loads(_exactly(channel, *_LENGTH.unpack(_exactly(channel, _LENGTH.size))))


def _exactly(channel: socket.socket, size: int) -> bytearray:
    """In one call if possible: after each, a thread waits milliseconds for one that writes to the store."""
    rest = memoryview(data := bytearray(size))
    while rest:
        if not (count := channel.recv_into(rest, 0, socket.MSG_WAITALL)):
            raise EOFError
        rest = rest[count:]
    return data


class Process:
    def __init__(self, path: Sequence[str]) -> None:
        """`path` is where it looks for modules."""
        self.path = list(path)
        self.briefing: object = None
        """What it was last told about the run."""
        self.overtime = 0.0
        self.channel, channel = socket.socketpair()
        self.channel.settimeout(None)
        lifeline, self._lifeline = os.pipe()
        shared = _file_in_memory()
        try:
            os.ftruncate(shared, GAUGE_BYTES)
            self.gauge = Gauge(mmap(shared, GAUGE_BYTES))
            theirs = (channel.fileno(), lifeline, shared)
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, *map(str, theirs), *path],
                stdin=subprocess.DEVNULL,
                pass_fds=theirs,
                # Ctrl-C is for the parent alone, and what the worker starts ends with it.
                process_group=0,
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            )
        finally:
            channel.close()
            os.close(lifeline)
            os.close(shared)
        self.pid = self._child.pid
        self._ending = threading.Lock()

    def kill(self) -> None:
        """From any thread."""
        with self._ending, suppress(ProcessLookupError, PermissionError):
            if self._child.returncode is None:
                os.killpg(self.pid, signal.SIGKILL)

    def end(self) -> int:
        """Gives the exit status, which is negative for a signal."""
        self.kill()
        with self._ending:
            self.let_go()
            return self._child.wait()

    def let_go(self) -> None:
        if self.channel.fileno() >= 0:
            self.channel.close()
            os.close(self._lifeline)


def _file_in_memory() -> int:
    if hasattr(os, "memfd_create"):  # A full disk cannot refuse this one.
        return os.memfd_create("gauge")
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


_spares: dict[Process, threading.Timer] = {}


def module_path() -> list[str]:
    return [entry for entry in sys.path if isinstance(entry, str)]


def take(path: Sequence[str]) -> Process:
    """A spare one, if there is any: a new one needs a second or two before it reads."""
    for process in list(_spares):
        if process.path == list(path) and (timer := _spares.pop(process, None)):
            timer.cancel()
            return process
    return Process(path)


def keep(process: Process) -> None:
    """An idle one."""
    _spares[process] = timer = threading.Timer(SPARE_SECONDS, _end_spare, [process])
    timer.daemon = True
    timer.start()


def start_spares(count: int) -> None:
    for process in [take(module_path()) for _ in range(count * CAN_START)]:
        keep(process)


def _end_spare(process: Process) -> None:
    if timer := _spares.pop(process, None):
        timer.cancel()
        process.end()


@atexit.register
def end_spares() -> None:
    for process in list(_spares):
        _end_spare(process)


def _disown_spares() -> None:
    while _spares:
        _spares.popitem()[0].let_go()


if CAN_START:
    os.register_at_fork(after_in_child=_disown_spares)
