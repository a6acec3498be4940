"""One real Chromium, and real servers for it to visit."""

import pytest

import getess
from getess.gather.web.render_browser import find_chromium
from getess.review.labels import make_label_file
from tests.served import examples_store, serving

_ONLY_LOOPBACK = ("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server")
_REFUSAL = "Failed to load resource: the server responded with a status of "


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := find_chromium()):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=[*_ONLY_LOOPBACK, "--disable-gpu"])


@pytest.fixture(scope="package")
def examples(browser, tmp_path_factory):
    """No test writes to them."""
    with serving(examples_store(tmp_path_factory)) as served:
        yield served


@pytest.fixture
def visit(browser):
    """Opens a screen. The test fails if the page logs an error or asks another host.

    Chromium logs each refusal by the server as an error: name the statuses that the test provokes in `refusals`.
    """
    contexts, faults = [], []

    def open_screen(served, path="/", *, token=False, width=1280, refusals=()):
        kept = [{"origin": served.url, "localStorage": [{"name": "getess-token", "value": served.token}]}]
        context = browser.new_context(
            viewport={"width": width, "height": 800},
            reduced_motion="reduce",
            storage_state={"cookies": [], "origins": kept} if token else None,
        )
        contexts.append(context)
        expected = tuple(f"{_REFUSAL}{status}" for status in refusals)
        own = (f"{served.url}/", f"blob:{served.url}/")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda m: m.type != "error" or m.text.startswith(expected) or faults.append(m.text))
        page = context.new_page()
        page.goto(f"{served.url}/#{path}")
        page.locator("main h1").wait_for(state="attached")
        return page

    yield open_screen
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="package")
def scratch(browser, tmp_path_factory):
    """A server for tests that write, each to a site of its own. It may fetch from loopback."""
    folder = tmp_path_factory.mktemp("scratch")
    getess.Store(folder / "store", create=True)
    make_label_file(folder / "labels.ttl", ("companies", "events", "lodging"))
    with serving(folder / "store", allow_networks=("127.0.0.1/32",), label_file=folder / "labels.ttl") as served:
        yield served
