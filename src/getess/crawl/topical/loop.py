"""Run a coroutine to its end, also for a caller that has an event loop of its own, as a notebook does."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

_Result = TypeVar("_Result")


def run_apart(work: Callable[[], Coroutine[Any, Any, _Result]]) -> _Result:
    """Ctrl-C cancels the work, and waits until it has cleaned up."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work())

    async def until_done() -> _Result:
        return await task

    def run() -> _Result:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            return runner.run(until_done())

    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(run).result()
        finally:
            with suppress(RuntimeError):  # The loop is closed where the work has ended.
                loop.call_soon_threadsafe(task.cancel)
