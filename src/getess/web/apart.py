"""Python work in another process, where it can be ended, and does not hold up the server's interpreter."""

import gc
import pickle
import sys
import traceback
from collections.abc import Callable
from typing import Any, TypeVar

from getess.errors import GetessError
from getess.store.errors import CutShort
from getess.store.evaluator import serve
from getess.web.processes import Ended, Pool, Why

_T = TypeVar("_T")
_MOST_JOBS = 3


def helpers() -> Pool:
    command, greeting = (sys.executable, "-P", "-m", __name__), pickle.dumps((int, ()))
    return Pool(command, greeting, most=_MOST_JOBS, most_long=_MOST_JOBS, spare=0)


def run_apart(pool: Pool, seconds: float, function: Callable[..., _T], *arguments: Any) -> _T:
    try:
        answer: _T | Exception = pickle.loads(pool.call(pickle.dumps((function, arguments)), seconds))
    except Ended as ended:
        causes = {
            Why.TIME: f"was ended at the time limit of {seconds:g} s",
            Why.CROWDED: "found no free process. Try again in a moment",
            Why.ABANDONED: "was ended, because the server is stopping",
            Why.CRASH: "ended early, perhaps for lack of memory",
        }
        raise CutShort(f"The work {causes[ended.why]}.") from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _answer(request: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(request)
        answer = pickle.dumps(function(*arguments))
    except GetessError as error:
        answer = pickle.dumps((CutShort if isinstance(error, CutShort) else GetessError)(str(error)))
    except Exception:
        answer = pickle.dumps(RuntimeError(traceback.format_exc()))
    gc.collect()  # A snapshot in a cycle would keep its files on the disk while this process idles.
    return answer


if __name__ == "__main__":
    serve(_answer)
