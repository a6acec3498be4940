"""Walk many sites at once. That runs in a thread of its own, so that reading pages delays no request."""

import asyncio
import queue
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Self
from weakref import WeakValueDictionary

from getess.crawl.bounds import Bounds
from getess.crawl.focus import Focus
from getess.crawl.journal import Journal
from getess.crawl.options import Fetching
from getess.crawl.walk import Walker
from getess.crawl.walked import Held, Start, Walk, is_passing
from getess.gather.web.answer import Answer, Failure, Validators
from getess.gather.web.fetcher import Fetcher
from getess.gather.web.manners import MayVisit

if TYPE_CHECKING:
    from getess.gather.web.render import Renderer

SITES_AT_ONCE = 100
"""Being walked, or walked and waiting to be read. Their pages are in memory."""

Walked = list[tuple[Start, Walk]]
"""The starts that name one site."""


class Spider:
    def __init__(
        self,
        groups: Sequence[Sequence[Start]],
        focus: Focus,
        fetching: Fetching,
        journal: Journal,
        *,
        named_sites: Collection[str],
        held: Callable[[Start], Mapping[str, Held]] = lambda start: {},
        is_forgotten: Callable[[str], bool] = lambda site: False,
    ) -> None:
        self._groups, self._focus, self._fetching, self._journal = groups, focus, fetching, journal
        self._named, self._held = named_sites, held
        self._bounds = Bounds(named_sites if fetching.same_host else None, lru_cache(maxsize=4096)(is_forgotten))
        self._done: queue.SimpleQueue[Walked | BaseException] = queue.SimpleQueue()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._room, self._loop = asyncio.Semaphore(SITES_AT_ONCE), asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.left = len(groups)

    def __enter__(self) -> Self:
        self._task = self._loop.create_task(self._walk_all())
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.left:  # Otherwise it is closing its connections and its browser already.
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()
        self._loop.close()

    def take(self, patience: float | None = None) -> list[Walked]:
        """What is done. It waits so many seconds for the first."""
        taken: list[Walked] = []
        with suppress(queue.Empty):
            while self.left:
                if isinstance(done := self._done.get(not taken, patience), BaseException):
                    raise done
                taken.append(done)
                self.left -= 1
        for _ in taken:
            self._loop.call_soon_threadsafe(self._room.release)
        return taken

    def __iter__(self) -> Iterator[Walked]:
        while self.left:
            yield from self.take()

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._task)
        except BaseException as error:  # It is raised in the thread that takes the results.
            self._done.put(error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error)

    async def _walk_all(self) -> None:
        async with AsyncExitStack() as stack:
            fetcher, renderer = await stack.enter_async_context(Fetcher(self._fetching.manners(self._named))), None
            if self._fetching.render:
                from getess.gather.web.render import Renderer

                renderer = await stack.enter_async_context(Renderer(fetcher))
            tasks = await stack.enter_async_context(asyncio.TaskGroup())
            for starts in self._groups:
                await self._room.acquire()
                tasks.create_task(self._walk_site(starts, fetcher, renderer))

    async def _walk_site(self, starts: Iterable[Start], fetcher: Fetcher, renderer: "Renderer | None") -> None:
        walked, bounds = [], self._bounds
        for start in starts:
            web = _Web(fetcher, renderer, self._journal, start.key, bounds.refusal_of_host)
            held = {} if renderer else self._held(start)  # What scripts load can change while their page does not.
            walked.append((start, await self._walk(start, Walker(web, self._focus, self._fetching, bounds, held))))
        self._done.put(walked)

    async def _walk(self, start: Start, walker: Walker) -> Walk:
        """Domains that redirect to one site walk it one after the other, the later ones from the journal."""
        try:
            async with AsyncExitStack() as turn:
                locks = self._turns
                return await walker.walk(
                    start, lambda site: turn.enter_async_context(locks.setdefault(site, asyncio.Lock()))
                )
        except Exception as error:  # One site must not end the others' walks.
            detail = f"an internal error, please report it: {type(error).__name__}: {error}"
            return Walk(Answer(start.urls[0], datetime.now(UTC), failure=Failure.NOTHING, detail=detail))


@dataclass(frozen=True, slots=True)
class _Web:
    fetcher: Fetcher
    renderer: "Renderer | None"
    journal: Journal
    owner: str
    may_load: MayVisit

    async def get(self, url: str, validators: Mapping[str, Validators], may_visit: MayVisit) -> Answer:
        if known := self._known(url, may_visit):
            return known
        answer = await self.fetcher.fetch(url, validators=validators, may_visit=may_visit)
        if self.renderer and not answer.failure and "html" in (answer.content_type or "html").lower():
            answer = await self.renderer.render(answer, may_visit=self.may_load)
        return self._noted(url, answer)

    async def get_plain(self, url: str, may_visit: MayVisit) -> Answer:
        return self._known(url, may_visit) or self._noted(url, await self.fetcher.fetch(url, may_visit=may_visit))

    async def sitemaps(self, url: str) -> list[str]:
        return list(await self.fetcher.sitemaps(url, may_visit=self.may_load))

    def _known(self, url: str, may_visit: MayVisit) -> Answer | None:
        answer = self.journal.get(url, self.owner)
        return answer if answer and not any(map(may_visit, (*answer.redirects, answer.url))) else None

    def _noted(self, url: str, answer: Answer) -> Answer:
        if answer.failure is not Failure.BLOCKED and not is_passing(answer):
            self.journal.add(url, self.owner, answer)
        return answer
