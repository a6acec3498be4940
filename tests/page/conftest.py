"""One real Chromium, and real servers for it to visit."""

import pytest
from playwright.sync_api import sync_playwright

import getess
from getess.gather.web.render_browser import find_chromium
from getess.review.labels import make_label_file
from tests.page.browsing import shown
from tests.served import examples_store, serving

_ONLY_LOOPBACK = ("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server")
_TOKEN = "getess-token"
_NOWHERE = "/between-tests"
_REFUSAL = "Failed to load resource: the server responded with a status of "


@pytest.fixture(scope="package")
def browser():
    if not (chromium := find_chromium()):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=[*_ONLY_LOOPBACK, "--disable-gpu"])


@pytest.fixture(scope="package")
def examples(browser, tmp_path_factory):
    """No test writes to them."""
    with serving(examples_store(tmp_path_factory)) as served:
        yield served


@pytest.fixture(scope="package")
def scratch(browser, tmp_path_factory):
    """A server for tests that write, each to a site of its own. It may fetch from loopback."""
    folder = tmp_path_factory.mktemp("scratch")
    getess.Store(folder / "store", create=True)
    make_label_file(folder / "labels.ttl", ("companies", "events", "lodging"))
    with serving(folder / "store", allow_networks=("127.0.0.1/32",), label_file=folder / "labels.ttl") as served:
        yield served


class Tab:
    """It notes each error that the page logs, and each request to another host."""

    def __init__(self, browser, served, token):
        self.served, self.token, self.faults = served, served.token if token else None, []
        kept = [{"origin": served.url, "localStorage": [{"name": _TOKEN, "value": served.token}]}] if token else []
        context = browser.new_context(reduced_motion="reduce", storage_state={"cookies": [], "origins": kept})
        own = (f"{served.url}/", f"blob:{served.url}/")
        context.on("request", lambda request: request.url.startswith(own) or self.faults.append(request.url))
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._note)
        self.page = context.new_page()
        self.page.goto(f"{served.url}/#{_NOWHERE}")
        self.page.locator("main h1").wait_for()

    def _note(self, message):
        # Chromium asks for the icon at each change of the URL, also when a test has just stopped its server.
        is_late = message.location["url"].endswith("/icon.svg") and "net::ERR_" in message.text
        if message.type == "error" and not is_late:
            self.faults.append(message.text)

    def leave(self):
        """Tells whether the next test can have it."""
        if self.page.evaluate("key => localStorage.getItem(key)", _TOKEN) != self.token:
            return False
        self.page.unroute_all()
        shown(self.page, _NOWHERE)
        self.page.evaluate("document.getElementById('toasts').replaceChildren()")
        return True


@pytest.fixture(scope="package")
def idle_tabs(browser):
    """Loading the page in a new tab takes longer than most tests."""
    return []


@pytest.fixture
def visit(browser, idle_tabs):
    """Opens a screen. The test fails if the page logs an error or asks another host.

    Chromium logs each refusal by the server as an error: name the statuses that the test provokes in `refusals`.
    """
    used, expected = [], []

    def open_screen(served, path="/", *, token=False, width=1280, refusals=()):
        if tab := next((one for one in idle_tabs if one.served is served and bool(one.token) == token), None):
            idle_tabs.remove(tab)
        used.append(tab := tab or Tab(browser, served, token))
        expected.extend(f"{_REFUSAL}{status}" for status in refusals)
        tab.page.set_viewport_size({"width": width, "height": 800})
        shown(tab.page, path)
        return tab.page

    yield open_screen
    faults = []
    for tab in used:
        if tab.leave():
            idle_tabs.append(tab)
        else:
            tab.page.context.close()
        faults += [fault for fault in tab.faults if not fault.startswith(tuple(expected))]
        tab.faults.clear()
    assert faults == []
