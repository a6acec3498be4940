"""Threads for the endpoint's queries, apart from those of the other routes."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from getess.web.processes import QUICK_AT_ONCE
from getess.web.queries import MOST_QUERIES

_T = TypeVar("_T")
_QUICK_SECONDS = 0.02


class Lanes:
    """Quick queries take turns, in about as many lanes as there are cores. Any other leaves its lane and runs on."""

    def __init__(self) -> None:
        self._lanes = asyncio.Semaphore(QUICK_AT_ONCE)
        self._threads = ThreadPoolExecutor(4 * MOST_QUERIES)

    async def run(self, work: Callable[[Event], _T], client_has_gone: Callable[[], Awaitable[None]]) -> _T:
        """The event tells the work that nobody waits for it any more."""
        abandoned = Event()
        async with self._lanes:
            running = asyncio.get_running_loop().run_in_executor(self._threads, work, abandoned)
            await asyncio.wait([running], timeout=_QUICK_SECONDS)
        if running.done():
            return running.result()
        watching = asyncio.ensure_future(client_has_gone())
        watching.add_done_callback(lambda _: abandoned.set())
        try:
            return await running
        finally:
            watching.cancel()
