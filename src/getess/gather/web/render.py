"""Pages that scripts build: Chromium runs them, and the fetcher does all its asking."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Self

from getess.gather.kinds import Format, format_of
from getess.gather.page import MAX_PAGE_BYTES, OVERSIZED
from getess.gather.web.answer import Answer, Failure, FetchError
from getess.gather.web.fetcher import Fetcher
from getess.gather.web.manners import MayVisit
from getess.gather.web.render_browser import Chromium
from getess.gather.web.render_requests import UTF8_HTML, Assets, Requests

if TYPE_CHECKING:
    from playwright.async_api import CDPSession, Page

MAX_PAGES_AT_ONCE = 4
MAX_RENDER_SECONDS = 30.0
"""A page that has not answered by then hangs."""
MAX_SETTLE_SECONDS = 15.0
"""A page that is still loading or changing then is taken as it stands."""
QUIET_SECONDS = 0.5
"""With no request and no change to its text for so long, a page is built."""
QUIET_SECONDS_OF_A_SHELL = 3.0
MAX_SHELL_LENGTH = 100
"""A page with less text may be waiting for a timer."""

_POLL_SECONDS = 0.1
_CRASHED = "the browser crashed or lost the page"
_WORLD = "getess"
"""Scripts in a world of their own see nothing that the page has redefined."""
_SCRIPT = files(__package__).joinpath("render.js").read_text("utf-8")


class Renderer:
    """Use it with `async with`, which raises GetessError if Playwright or Chromium is missing. Tasks may share one."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._assets, self._chromium = Assets(fetcher), Chromium()
        self._slots = asyncio.Semaphore(MAX_PAGES_AT_ONCE)

    async def __aenter__(self) -> Self:
        await self._chromium.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._chromium.stop()

    async def render(self, answer: Answer, *, may_visit: MayVisit | None = None) -> Answer:
        """With the built page as its body, or with a failure. An answer that holds no HTML comes back as it is."""
        from playwright.async_api import Error

        if answer.failure or not answer.body or format_of(answer.body, answer.content_type) is not Format.HTML:
            return answer
        requests = Requests(answer, self._assets, may_visit)
        try:
            async with self._slots, self._chromium.page() as page, asyncio.timeout(MAX_RENDER_SECONDS):
                body = await _unless_it_crashes(page, requests)
            return replace(answer, body=body, content_type=UTF8_HTML)
        except FetchError as error:
            failure, detail = error.failure, error.detail
        except TimeoutError:
            failure, detail = Failure.TIMEOUT, f"its scripts keep the browser busy for over {MAX_RENDER_SECONDS:g} s"
        except Error:
            failure, detail = Failure.TIMEOUT, _CRASHED
        return replace(answer, body=b"", failure=failure, detail=detail)


async def _unless_it_crashes(page: Page, requests: Requests) -> bytes:
    """A question to a page that has crashed is never answered."""
    work = asyncio.create_task(_build(page, requests))

    def give_up(_: Page) -> None:
        work.cancel()

    page.on("crash", give_up)
    page.on("close", give_up)
    try:
        await asyncio.wait((work,))
        if work.cancelled():
            raise FetchError(Failure.TIMEOUT, _CRASHED)
        return work.result()
    finally:
        work.cancel()
        requests.close()


async def _build(page: Page, requests: Requests) -> bytes:
    await requests.take_over(page)
    session = await page.context.new_cdp_session(page)
    await session.send("Page.enable")
    await session.send("Page.addScriptToEvaluateOnNewDocument", {"source": _SCRIPT, "worldName": _WORLD})
    opened = await session.send("Page.navigate", {"url": requests.url})
    if cause := opened.get("errorText"):
        raise FetchError(Failure.NOTHING, f"the browser does not open it: {cause}")
    await requests.opened.wait()
    found = await session.send("Page.createIsolatedWorld", {"frameId": opened["frameId"], "worldName": _WORLD})
    world = found["executionContextId"]
    if not await _settles(session, world, requests, MAX_SETTLE_SECONDS) and requests.are_pending:
        requests.close()  # A script that never arrives holds up the rest of the page.
        await _settles(session, world, requests, QUIET_SECONDS_OF_A_SHELL)
    html = await _call(session, world, "builtPage", requests.url, MAX_PAGE_BYTES)
    if html is None or len(body := str(html).encode()) > MAX_PAGE_BYTES:
        raise FetchError(Failure.NOTHING, OVERSIZED)
    return body


async def _settles(session: CDPSession, world: int, requests: Requests, seconds: float) -> bool:
    clock = asyncio.get_running_loop().time
    state, since, deadline = None, clock(), clock() + seconds
    while clock() < deadline:
        length, is_leaving = await _call(session, world, "progress")
        is_a_shell = length < MAX_SHELL_LENGTH and not is_leaving
        if requests.are_pending or state != (length, requests.count):
            state, since = (length, requests.count), clock()
        elif clock() - since >= (QUIET_SECONDS_OF_A_SHELL if is_a_shell else QUIET_SECONDS):
            return True
        await asyncio.sleep(_POLL_SECONDS)
    return False


async def _call(session: CDPSession, world: int, name: str, *arguments: object) -> Any:
    call = {
        "functionDeclaration": f"(...values) => {name}(...values)",
        "arguments": [{"value": value} for value in arguments],
        "executionContextId": world,
        "returnByValue": True,
    }
    reply = await session.send("Runtime.callFunctionOn", call)
    if "exceptionDetails" in reply:
        raise FetchError(Failure.NOTHING, "what its scripts build is nested too deeply, or is no document")
    return reply["result"].get("value")
