"""Hand a request to an evaluator process. One is kept between requests, for its start costs more than most queries."""

import atexit
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from getess.store.errors import QueryError
from getess.store.evaluator import receive, send

# As a script, it starts without importing getess. -P keeps its neighbours from shadowing other modules.
EVALUATOR = (sys.executable, "-P", str(Path(__file__).with_name("evaluator.py")))
_SMALL_BYTES = 1024 * 1024
"""After more than this, a process is not kept: it would hold on to its memory."""

_kept: dict[int, subprocess.Popen[bytes]] = {}
"""By the process that started it, which a fork is not."""


def evaluate(request: bytes) -> bytes:
    """Whatever interrupts this, such as Ctrl-C, ends the evaluator."""
    child, keep = _take(), False
    assert child.stdin and child.stdout
    try:
        send(child.stdin, request)
        answer, is_last = receive(child.stdout)
        keep = not is_last and len(request) + len(answer) < _SMALL_BYTES
        return answer
    except (EOFError, BrokenPipeError):
        raise abnormal_end(child.wait()) from None
    finally:
        if not keep or _kept.setdefault(os.getpid(), child) is not child:
            _end(child)


def abnormal_end(status: int) -> QueryError:
    return QueryError(f"The query ended abnormally (status {status}). It may be too deeply nested or too large.")


@atexit.register
def end_kept() -> None:
    if child := _kept.pop(os.getpid(), None):
        _end(child)


def _take() -> subprocess.Popen[bytes]:
    if child := _kept.pop(os.getpid(), None):
        if child.poll() is None:
            return child
        _end(child)
    return subprocess.Popen(EVALUATOR, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _end(child: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), child:
        child.kill()
