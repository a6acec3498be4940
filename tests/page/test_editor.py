import re

from tests.page.browsing import downloaded, expect, route, shown

HOTEL = 'SELECT ?it ?name { ?it a schema:Hotel ; schema:name ?name FILTER (CONTAINS(?name, "Nebel")) }'
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


def run(page, sparql):
    page.get_by_role("textbox", name="Query").fill(sparql)
    page.keyboard.press("Control+Enter")


def test_a_query_gives_a_table_with_links_and_a_download(visit, examples):
    page = visit(examples, "/sparql")
    answer = page.get_by_role("region", name="Answer")
    run(page, HOTEL)
    expect(answer.get_by_role("heading")).to_have_text("1 row")
    page.locator("summary", has_text="Download").click()
    assert downloaded(page, page.get_by_role("button", name="CSV")).splitlines()[1].endswith(",Hotel Nebelkrähe")

    page.get_by_role("textbox", name="Query").fill(f"{HOTEL} # not run")
    answer.get_by_role("link").click()
    expect(page.locator("h1")).to_have_text("Hotel Nebelkrähe")
    page.go_back()
    expect(page.get_by_role("textbox", name="Query")).to_have_value(f"{HOTEL} # not run")

    run(page, "ASK { ?it a schema:Hotel }")
    expect(answer.get_by_role("heading")).to_have_text("Yes")
    run(page, "CONSTRUCT WHERE { ?it a schema:Hotel }")
    expect(answer.locator("pre")).to_contain_text("hotel-nebelkraehe.example")

    page.locator("summary", has_text="Examples").click()
    page.locator(".menu[open]").get_by_role("link").first.click()
    expect(answer.get_by_role("table")).to_be_visible()


def test_a_long_answer_is_paged(visit, examples):
    numbers = " ".join(map(str, range(1, 131)))
    page = visit(examples, route("/sparql", query=f"SELECT ?n {{ VALUES ?n {{ {numbers} }} }}"))
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("cell")).to_have_text([str(number) for number in range(101, 131)])
    expect(page.get_by_role("navigation", name="Pages")).to_contain_text("101–130 of 130")


def test_an_error_marks_its_line_and_an_endless_query_can_be_cancelled(visit, examples):
    page = visit(examples, "/sparql", refusals=[400])
    run(page, "SELECT ?it\nWHERE {\n  ?it a a a .\n}")
    expect(page.locator(".line.wrong")).to_have_text("?it a a a .")
    page.get_by_role("button", name="Go to line 3").click()
    assert page.locator(":focus").evaluate("area => area.value.slice(0, area.selectionStart)").count("\n") == 2

    with page.expect_request(re.compile("/sparql")):
        shown(page, route("/sparql", query=ENDLESS))
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("region", name="Answer")).to_have_text("The query was cancelled.")
    run(page, HOTEL)
    expect(page.get_by_role("cell", name="Hotel Nebelkrähe")).to_be_visible()
