"""Ask a site through its search form, under the rules of every other request."""

import asyncio
import threading
import weakref
from dataclasses import dataclass, field
from time import monotonic

from getess.gather.web.answer import Answer
from getess.gather.web.fetcher import Fetcher
from getess.gather.web.manners import Manners, MayVisit

LIFETIME = 600.0
"""Seconds. A fetcher never again asks a site that wanted a long pause, so an idle one is then replaced."""


@dataclass(slots=True)
class _Open:
    fetcher: Fetcher
    last_used: float = field(default_factory=monotonic)
    users: int = 0


class Sender:
    """Keeps its fetchers between calls, in a thread of its own: they know a site's pace and its robots.txt."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._open: dict[Manners, _Open] = {}
        self._opening = asyncio.Lock()
        thread = threading.Thread(target=_run, args=(self._loop, self._open), daemon=True)
        thread.start()
        weakref.finalize(self, _stop, self._loop, thread)

    def fetch(self, url: str, manners: Manners, may_visit: MayVisit) -> Answer:
        future = asyncio.run_coroutine_threadsafe(self._fetch(url, manners, may_visit), self._loop)
        try:
            return future.result()
        finally:
            future.cancel()

    async def _fetch(self, url: str, manners: Manners, may_visit: MayVisit) -> Answer:
        async with self._opening:
            for old, idle in list(self._open.items()):
                if not idle.users and monotonic() - idle.last_used > max(LIFETIME, old.delay):
                    await self._open.pop(old).fetcher.__aexit__()
            if manners not in self._open:
                self._open[manners] = _Open(await Fetcher(manners).__aenter__())
        opened = self._open[manners]
        opened.users += 1
        try:
            return await opened.fetcher.fetch(url, may_visit=may_visit)
        finally:
            opened.users -= 1
            opened.last_used = monotonic()


def _run(loop: asyncio.AbstractEventLoop, opened: dict[Manners, _Open]) -> None:
    async def close() -> None:
        for each in opened.values():
            await each.fetcher.__aexit__()

    loop.run_forever()
    loop.run_until_complete(close())
    loop.close()


def _stop(loop: asyncio.AbstractEventLoop, thread: threading.Thread) -> None:
    loop.call_soon_threadsafe(loop.stop)
    if thread is not threading.current_thread():
        thread.join(5)
