"""What the tests of the web page share."""

from urllib.parse import quote, urlencode

from playwright.sync_api import expect

import getess

expect.set_options(timeout=30_000)  # For a busy machine. A test that passes does not wait for it.

PHONE = 360


def route(path, **query):
    return f"{path}?{urlencode(query, doseq=True)}" if query else path


def thing(site, path):
    return "/things/" + quote(f"https://getess.example/id/{site}/{path}", safe="")


def overflows(page):
    """Whether the page as a whole scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def shown(page, path):
    """Goes to another screen as a link would, and waits until it is there."""
    page.evaluate(
        """path => new Promise((done, fail) => {
            setTimeout(() => fail(new Error(`${path} did not appear`)), 60000);
            addEventListener("screenshown", () => done(), {once: true});
            location.hash = path;
        })""",
        path,
    )


def row_titles(page):
    return page.locator("tbody th[scope=row]")


def fact(page, text):
    return page.locator(".facts button", has_text=text).first


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.path().read_text("utf-8-sig")


def legal_notice(name, *lines):
    body = "<br>".join([name, "Am Trugsee 1", "12345 Fabelhausen", *lines])
    return (
        f'<!doctype html><meta charset="utf-8"><html lang="de"><title>Impressum</title><h1>Impressum</h1><p>{body}</p>'
    )


def extract(served, host, html):
    """Writes a site of one page into the store, as `getess extract` does beside a running server."""
    store = served.service.store.path
    folder = store.parent / host
    folder.mkdir(exist_ok=True)
    (folder / "index.html").write_text(html, "utf-8")
    getess.Store(store).extract(folder, base_url=f"https://{host}/", as_of="2024-07-01", workers=1)
