"""A Chromium that has no network of its own."""

from __future__ import annotations

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from getess.errors import GetessError
from getess.gather.web.answer import Failure, FetchError
from getess.gather.web.manners import ROBOT_NAME

if TYPE_CHECKING:
    from playwright.async_api import Browser, Page

CHROMIUM_VARIABLE = "GETESS_CHROMIUM"
MAX_HEAP_MEGABYTES = 512

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_FLAGS = (
    # Whatever Playwright does not intercept ends here: the rule also holds for addresses, and a proxy would evade it.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    # WebRTC sends UDP without asking the resolver. Chrome and its headless shell spell the switch differently.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    *("--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--no-first-run", "--no-pings", "--disable-gpu", f"--js-flags=--max-old-space-size={MAX_HEAP_MEGABYTES}"),
)
_PREPARE = """
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) delete globalThis[name];
Object.defineProperty(Navigator.prototype, "onLine", { get: () => true });
"""
_WIDTH, _HEIGHT = 1280, 8000  # So high that what loads when it comes into view does so at once.
_PATIENCE_SECONDS = 30
"""For the browser itself to open or close a page."""


class Chromium:
    async def start(self) -> None:
        try:
            from playwright.async_api import async_playwright
        except ImportError:
            raise GetessError(
                'Rendering needs Playwright. In the folder of getess, run: pip install ".[render]"'
            ) from None
        self._playwright, self._lock = await async_playwright().start(), asyncio.Lock()
        try:
            self._browser = await self._launch()
        except BaseException:
            await self._playwright.stop()
            raise

    async def stop(self) -> None:
        await self._playwright.stop()  # This ends every browser that it started, even one that hangs.

    @asynccontextmanager
    async def page(self) -> AsyncIterator[Page]:
        """It shares no cookies or storage with any other."""
        from playwright.async_api import Error

        browser = await self._running()
        context = None
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                context = await browser.new_context(
                    offline=True,
                    service_workers="block",
                    accept_downloads=False,
                    user_agent=f"Mozilla/5.0 AppleWebKit/537.36 Chrome/{browser.version} Safari/537.36 {ROBOT_NAME}",
                    viewport={"width": _WIDTH, "height": _HEIGHT},
                )
                await context.add_init_script(_PREPARE)
                page = await context.new_page()
            yield page
        finally:
            with suppress(Error, TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await (context or browser).close()  # A browser that gives no context is started anew.

    async def _running(self) -> Browser:
        async with self._lock:
            if not self._browser.is_connected():
                try:
                    self._browser = await self._launch()
                except GetessError as error:
                    raise FetchError(Failure.TIMEOUT, str(error)) from None
            return self._browser

    async def _launch(self) -> Browser:
        from playwright.async_api import Error

        path = find_chromium()
        if not path and not Path(self._playwright.chromium.executable_path).exists():
            raise GetessError(
                f"Rendering needs Chromium or Chrome. Install one, name it in {CHROMIUM_VARIABLE}, "
                "or run: playwright install chromium"
            )
        try:
            return await self._playwright.chromium.launch(
                executable_path=path,
                args=_FLAGS,
                ignore_default_args=["--disable-popup-blocking"],
                chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),  # As root it would not start.
                handle_sigint=False,
            )
        except Error as error:
            cause = "this system denies it a sandbox" if "sandboxing failed" in error.message else error.message
            raise GetessError(
                f"{path or 'Chromium'} does not start ({cause.splitlines()[0]}). Name another in {CHROMIUM_VARIABLE}"
            ) from None


def find_chromium() -> str | None:
    if not (named := os.environ.get(CHROMIUM_VARIABLE)):
        return next(filter(None, map(shutil.which, _NAMES)), None)
    if not (path := shutil.which(named)):
        raise GetessError(f'{CHROMIUM_VARIABLE} is "{named}", which is no program. Give the path of Chromium or Chrome')
    return path
