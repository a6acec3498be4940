"""The program of a worker process."""

import fcntl
import gc
import os
import resource
import signal
import socket
import sys
import threading
from contextlib import suppress
from mmap import mmap
from pathlib import Path

from getess.run.gauge import GAUGE_BYTES, Gauge
from getess.run.workers.process import receive, send


def main() -> None:
    descriptor, lifeline, shared = map(int, sys.argv[1:4])
    for one in (descriptor, lifeline, shared):
        os.set_inheritable(one, False)
    _end_with_parent(lifeline)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError):  # When the machine runs out of memory, a worker is missed less than the writer.
        Path("/proc/self/oom_score_adj").write_text("500")
    with suppress(OSError):  # What a plug-in prints is no result.
        os.dup2(2, 1)
    # A copy, so that the channel stays open until the end: the parent would kill a process that is about to exit.
    channel = socket.socket(fileno=os.dup(descriptor))
    with suppress(EOFError, ConnectionError):
        _serve(channel, Gauge(mmap(shared, GAUGE_BYTES)))


def _end_with_parent(lifeline: int) -> None:
    """The parent writes nothing to this pipe. However it ends, the pipe closes."""
    if sys.platform == "linux":  # The kernel sends the signal, so this also ends code that never returns to Python.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)

    def wait() -> None:
        os.read(lifeline, 1)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=wait, daemon=True).start()


def _serve(channel: socket.socket, gauge: Gauge) -> None:
    gc.disable()  # What is imported stays.
    import getess.abstracts.pipeline  # noqa: F401
    from getess.errors import GetessError
    from getess.knowledge.domains import find_domains
    from getess.knowledge.load import knowledge_of
    from getess.run.job import Job, try_job
    from getess.run.workers.briefing import Briefing

    gc.freeze()
    gc.enable()
    while True:
        news: Briefing | None
        news, fields = receive(channel)
        try:
            if news:
                news.settle_in()
                settings = news.settings
                knowledge = knowledge_of(news.domains or find_domains(settings.domains))
        except GetessError as error:
            send(channel, error)
        else:
            send(channel, try_job(Job(**fields, settings=settings), knowledge, gauge))
        del fields
