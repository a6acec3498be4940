from tests.page.browsing import expect, fact, legal_notice


def is_stored(served, site):
    return site in [row["site"] for row in served.client.get("/api/views/sites").json()["rows"]]


def test_an_uploaded_page_is_shown_with_evidence_and_stored_only_when_asked(visit, scratch):
    html = legal_notice("Lunte GmbH", "Telefon: 030 23125100")
    page = visit(scratch, "/extract?from=file", token=True)
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "impressum.html", "mimeType": "text/html", "buffer": html.encode()}
    )
    page.get_by_label("Where it came from").fill("lunte.example/impressum.html")
    page.get_by_role("button", name="Extract").click()
    fact(page, "+493023125100").click()
    expect(page.locator(".page-text mark")).to_have_text("Telefon: 030 23125100")
    assert not is_stored(scratch, "lunte.example")

    page.get_by_role("button", name="Save to the store").click()
    page.get_by_role("link", name="Open in the store").click()
    expect(page.locator("h1")).to_contain_text("Lunte")
    assert is_stored(scratch, "lunte.example")
    page.go_back()
    expect(page.get_by_text("Saved in the store")).to_be_visible()


def test_a_url_is_read_only_where_the_server_allows_its_network(visit, scratch, examples, serve):
    site = serve({"/": legal_notice("Docht GmbH", "Telefon: 030 23125100")})

    def submit(served, **options):
        page = visit(served, "/extract", token=True, **options)
        page.get_by_label("Address of the page").fill(site.url)
        page.keyboard.press("Enter")
        return page

    expect(submit(examples, refusals=[400]).get_by_role("alert")).to_contain_text("--allow-network")
    assert site.paths == []
    expect(fact(submit(scratch), "+493023125100")).to_be_visible()


def test_a_start_page_without_facts_offers_to_follow_its_links(visit, scratch, serve):
    start = '<!doctype html><html lang="de"><title>Start</title><p>Willkommen!</p><a href="/impressum">Impressum</a>'
    site = serve({"/": start, "/impressum": legal_notice("Glut GmbH", "Telefon: 030 23125144")})
    page = visit(scratch, "/extract", token=True)
    page.get_by_label("Address of the page").fill(site.url)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Follow the site's links").click()
    expect(fact(page, "+493023125144")).to_be_visible()
