import re

import pytest

from getess.store.topics.feedback import Proposal
from tests.page.browsing import PHONE, expect, overflows, route, shown
from tests.search.stores import crafts, page, stored, write
from tests.search.test_hidden_web import ANSWER, ASKED, FORM
from tests.served import serving
from tests.web import Server


@pytest.fixture(scope="module")
def site():
    server = Server({"/": "<title>Archiv</title>", ASKED: ANSWER, "*": "<p>Keine Treffer."})
    yield server
    server.stop()


@pytest.fixture(scope="module")
def portal(browser, site, tmp_path_factory):
    store = crafts(tmp_path_factory.mktemp("portal"))
    write(store, page(site.url, "Vögel", "Archiv", html=FORM, topics={"Handwerk": ("Essen", 0.5)}))
    write(store, *(page(f"viele.example/{day}", "Nachricht", f"Tag {day}", day=day) for day in range(12)))
    members = ("https://dach.example/kontakt", "https://viele.example/1")
    cluster = Proposal(0, "cluster", "Handwerk", "", "Anruf", members[0], terms=("rufen", "kontakt"), members=members)
    store._store.feedback.replace_clusters("Handwerk", [cluster])
    with serving(store._store.path, allow_networks=("127.0.0.1/32",)) as served:
        yield served


def titles(screen):
    return screen.locator(".hit h3")


def choose(hit, menu, entry):
    hit.locator("summary", has_text=menu).click()
    hit.locator(".menu[open]").get_by_text(entry).click()


def test_the_search_box_shows_pages_as_text_with_their_words_marked(visit, portal):
    screen = visit(portal, route("/search", q="Meister Treppen"))
    hit = screen.get_by_role("region", name="Pages with these words").locator(".hit")
    expect(hit.locator("mark")).to_have_text(["Meister", "Treppen", "Meister"])
    expect(hit).to_contain_text("<img src=x onerror=alert(1)>")
    expect(hit.locator("img")).to_have_count(0)
    hit.get_by_role("link", name="Facts of holz.example").click()
    expect(screen.locator("main h1")).to_contain_text("holz.example")


def test_topics_orders_and_scopes_work_by_keyboard(visit, portal):
    screen = visit(portal, "/topics")
    words = screen.get_by_role("searchbox", name="Words")
    words.fill("Meister")
    words.press("Enter")
    expect(screen.get_by_role("treeitem", name="All pages 4")).to_be_visible()
    screen.get_by_role("treeitem", name="Bau 3").press("Enter")
    expect(titles(screen)).to_have_count(3)
    expect(screen.get_by_role("treeitem", name="Bau 3")).to_be_focused()
    expect(screen.get_by_role("treeitem", name="Essen 1")).to_be_visible()
    screen.get_by_label("Order by").select_option("date")
    expect(titles(screen)).to_have_text(["Lehre als Dachdecker", "Tischlerei", "Dächer"])

    screen.get_by_label("Search within these results").press("Space")
    screen.keyboard.type("Haus\n")
    expect(titles(screen)).to_have_text(["Tischlerei", "Dächer"])
    screen.get_by_role("link", name="In Bau: remove").press("Enter")
    expect(titles(screen)).to_have_text(["Tischlerei", "Dächer", "Bäckerei"])

    for entry, count in (("Similar pages", 1), ("Linked pages", 1), ("Pages of this site", 3)):
        choose(screen.locator(".hit", has_text="Dächer"), "Related", entry)
        expect(screen.get_by_role("heading", name=re.compile(f"^{count} page"))).to_be_visible()
        expect(titles(screen).first).to_have_text("Lehre als Dachdecker")
        screen.go_back()
        expect(titles(screen).first).to_have_text("Tischlerei")

    shown(screen, route("/topics", q="Nachricht", order="date"))
    screen.get_by_role("link", name="Next").press("Enter")
    expect(titles(screen)).to_have_text(["Tag 1", "Tag 0"])


def test_a_hit_is_visited_rated_and_reported(visit, portal, site):
    screen = visit(portal, route("/topics", q="Vögel"), token=True)
    hit = screen.locator(".hit")
    link = hit.get_by_role("link", name="Archiv")
    expect(link).to_have_attribute("href", site.url)
    link.evaluate("link => link.addEventListener('click', event => event.preventDefault())")
    link.click()
    expect(hit).to_contain_text("1 visit")
    hit.locator("summary", has_text="Feedback").press("Enter")
    hit.get_by_role("button", name="4 stars").press("Enter")
    expect(hit).to_contain_text("★ 4.0 (1 rating)")
    choose(hit, "Feedback", "Wrong topic")
    screen.get_by_label("The right topic").select_option(label="Bau › Holz")
    screen.get_by_role("button", name="Report", exact=True).click()
    expect(screen.locator("#toasts")).to_contain_text("Reported")
    assert [(each.url, each.right) for each in portal.service.store.feedback.reports()] == [(site.url, "Bau/Holz")]


def test_proposals_are_shown_made_and_dismissed(visit, portal):
    screen = visit(portal, "/topics/proposals", token=True, refusals=(400,))
    expect(screen.get_by_role("list", name="Telling words").get_by_role("link")).to_have_text(["rufen", "kontakt"])
    expect(screen.get_by_role("link", name="dach.example/kontakt")).to_be_visible()
    screen.get_by_role("button", name="Propose a topic").click()
    screen.keyboard.type("Essen\n")
    expect(screen.get_by_role("alert")).to_contain_text("already")
    screen.get_by_label("Name", exact=True).fill("Glas")
    screen.keyboard.press("Enter")
    expect(screen.locator(".wish")).to_contain_text("Glas")
    screen.get_by_role("button", name="Propose a page").click()
    screen.keyboard.type("glas.example/werkstatt\n")
    expect(screen.locator(".wish")).to_have_count(2)
    screen.get_by_role("button", name="Dismiss Glas", exact=True).click()
    expect(screen.locator(".wish")).to_contain_text(["glas.example/werkstatt"])
    expect(screen.locator(".wish")).to_have_count(1)


def test_a_source_is_chosen_by_topic_and_asked_on_a_phone(visit, portal, site):
    screen = visit(portal, "/topics/sources", token=True, width=PHONE)
    screen.get_by_role("treeitem", name="Essen 1").click()
    expect(titles(screen)).to_have_text(["Archiv"])
    screen.get_by_label(f"Words for {site.site}").fill("Möwe")
    screen.keyboard.press("Enter")
    expect(screen.locator(".site-results a")).to_have_text(["Möwen am Hafen", "Die Möwe im Winter"])
    for path in ("/topics/sources", "/topics/proposals", route("/topics", like="https://dach.example/"), "/topics"):
        shown(screen, path)
        assert not overflows(screen), path


def test_a_store_without_topics_is_searched_and_says_what_is_missing(visit):
    with serving(stored(page("a.example/", "Apfel", "Obst"))._store) as served:
        screen = visit(served, "/topics")
        expect(titles(screen)).to_have_text(["Obst"])
        expect(screen.get_by_text("getess topics train FOLDER")).to_be_visible()
        choose(screen.locator(".hit"), "Feedback", "★★★★★")
        expect(screen.get_by_role("dialog", name="Unlock changes")).to_be_visible()
        for path, text in (("/topics?q=Birne", "No pages found"), ("/topics/sources", "No search forms")):
            shown(screen, path)
            expect(screen.get_by_role("heading", name=text)).to_be_visible()
