import re

from tests.page.browsing import expect, route, row_titles


def ask(page, question):
    box = page.get_by_role("main").get_by_role("searchbox", name="Question")
    box.fill(question)
    box.press("Enter")


def test_a_question_shows_its_rows_its_reading_and_sparql_that_runs_in_the_editor(visit, examples):
    page = visit(examples)
    expect(page.locator(".figures")).to_contain_text(f"{examples.client.get('/api/summary').json()['sites']} sites")

    ask(page, "Hotels mit Sauna")
    expect(row_titles(page).filter(has_text="Hotel Nebelkrähe")).to_be_visible()
    expect(page.get_by_role("list", name="Understood as")).to_contain_text("Sauna")

    page.get_by_text("Show the SPARQL").click()
    page.get_by_role("link", name="Open in the editor").click()
    expect(page.get_by_role("textbox", name="Query")).to_have_value(re.compile("Sauna"))
    expect(page.get_by_role("region", name="Results")).to_contain_text("Hotel Nebelkrähe")

    page.go_back()
    row_titles(page).get_by_role("link", name="Hotel Nebelkrähe").click()
    expect(page.locator("h1")).to_have_text("Hotel Nebelkrähe")

    page.get_by_role("link", name="getess").click()
    page.get_by_role("list", name="Questions to try").get_by_role("link").first.click()
    expect(row_titles(page).first).to_be_visible()


def test_an_unknown_word_is_named_and_a_condition_can_be_dropped_with_a_click(visit, examples):
    page = visit(examples, route("/search", q="Hotels mit Sauna und Quiddelquax unter 3 Euro"))
    expect(page.locator(".notice")).to_contain_text("Quiddelquax")
    expect(page.get_by_role("heading", name="No results")).to_be_visible()

    page.get_by_role("link", name="Without “unter 3 Euro”").click()
    expect(row_titles(page).filter(has_text="Hotel Nebelkrähe")).to_be_visible()
    expect(page.get_by_role("main").get_by_role("searchbox")).not_to_have_value(re.compile("Euro"))

    ask(page, "Hotels in Fabelhusen mit Quiddelquax")
    expect(page.locator(".notice")).to_contain_text("left out: “Quiddelquax”. Not in the store: “Fabelhusen”.")

    ask(page, "Quiddelquax")
    expect(page.get_by_role("main")).to_contain_text("Not understood as a question: “Quiddelquax”")


def test_a_late_answer_does_not_replace_a_newer_one(visit, examples):
    page, held = visit(examples, "/search"), []
    page.route(re.compile(r"/api/ask\?q=Hotels"), lambda request: held.append(request))
    with page.expect_request(re.compile(r"/api/ask\?q=Hotels")):
        ask(page, "Hotels mit Sauna")
    with page.expect_event("requestfailed", lambda request: "/api/ask?q=Hotels" in request.url):
        ask(page, "Who runs Kranich Pumpenbau?")
    expect(page.get_by_role("region", name="Results")).to_contain_text("Kranich")
    expect(page.get_by_role("region", name="Answer")).not_to_contain_text("Nebelkrähe")
