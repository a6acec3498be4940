import re
from pathlib import Path

import getess
from tests.page.browsing import PHONE, expect, fact, overflows, route, shown, thing
from tests.served import serving

STATIC = Path(getess.__file__).parent / "web" / "static"
HOTEL = thing("hotel-nebelkraehe.example", "lodging-business/main")


def test_without_the_token_the_page_is_read_only_and_says_how_to_get_it(visit, examples):
    page = visit(examples, HOTEL)
    confirm = page.get_by_role("button", name="Confirm")
    expect(page.get_by_role("main")).to_contain_text("open the link that getess serve printed")
    expect(confirm).to_have_count(0)

    page.get_by_role("button", name="enter the token").click()
    page.get_by_label("Link or token").fill("geraten ✗")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not this server's token")
    page.get_by_label("Link or token").fill(f"{examples.url}/#token={examples.token}")
    page.keyboard.press("Enter")
    expect(confirm).to_be_visible()

    page.get_by_role("button", name="Make read-only").click()
    expect(confirm).to_have_count(0)
    page.goto(f"{examples.url}/#token={examples.token}")
    expect(page.get_by_role("button", name="Make read-only")).to_be_visible()
    assert examples.token not in page.url


def test_the_keyboard_skips_to_the_content_and_reaches_the_search(visit, examples):
    page = visit(examples, "/api")
    page.reload()
    expect(page.get_by_role("main")).to_contain_text("/api/entity")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()
    page.keyboard.press("/")
    page.keyboard.type("a/b")
    expect(page.get_by_role("searchbox", name="Question")).to_have_value("a/b")

    shown(page, "/nowhere/%")
    expect(page.locator("h1")).to_have_text("There is no such screen")


def test_no_screen_is_wider_than_a_phone(visit, examples):
    page = visit(examples, HOTEL, token=True, width=PHONE)
    fact(page, "+493023125100").click()
    expect(page.locator(".fact[aria-current] + .evidence mark")).to_be_visible()
    assert not overflows(page)
    screens = {
        "/": ".examples a",
        route("/search", q="Hotels mit Sauna"): "table",
        "/views/companies": "table",
        "/views/events": "table",
        "/ontology": ".things",
        route("/sparql", query="SELECT * { ?s ?p ?o } LIMIT 5"): "table",
        "/extract?from=file": ".drop",
        "/review": ".page-text",
        "/api": ".operation",
    }
    for path, last_to_come in screens.items():
        shown(page, path)
        page.locator(last_to_come).first.wait_for()
        assert not overflows(page), path

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Tables").click()
    expect(page.locator("h1")).to_have_text("Tables")
    expect(page.get_by_role("navigation", name="Sections")).to_be_hidden()


def test_an_empty_store_says_which_command_fills_it(visit, tmp_path):
    getess.Store(tmp_path / "kb", create=True)
    with serving(tmp_path / "kb") as served:
        page = visit(served)
        expect(page.locator("code")).to_have_text(f"getess extract SOURCE --store {tmp_path / 'kb'}")


def test_no_script_has_a_way_to_turn_text_into_markup():
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|setHTML|document\.write|DOMParser|srcdoc|\beval\(")
    scripts = list(STATIC.rglob("*.js"))
    assert scripts
    assert [script.name for script in scripts if sinks.search(script.read_text("utf-8"))] == []


def test_a_wrong_link_offers_a_way_out_and_no_second_try(visit, examples):
    page = visit(examples, route("/views/events", filter="pric<3"), refusals=[400])
    page.get_by_role("alert").get_by_role("link", name="Show the whole table").click()
    expect(page.get_by_role("table")).to_be_visible()

    shown(page, "/views/nothing")
    expect(page.get_by_role("alert").get_by_role("link", name="Go to the search")).to_be_visible()
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
