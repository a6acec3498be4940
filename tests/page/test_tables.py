import csv
import re

from tests.page.browsing import downloaded, expect, route, row_titles, shown


def test_filters_narrow_the_rows_and_the_download_and_back_undoes_them(visit, examples):
    rows = examples.client.get("/api/views/lodgings").json()["rows"]
    hotels = [row["name"] for row in rows if row["type"] == "hotel"]
    assert 0 < len(hotels) < len(rows)
    page = visit(examples, "/views")
    page.get_by_role("link", name=re.compile("^Lodgings")).click()
    expect(row_titles(page)).to_have_count(len(rows))
    expect(page.get_by_role("table")).not_to_contain_text(re.compile("holiday_home|getess.example"))

    page.locator("summary", has_text="Type").click()
    page.locator(".menu[open]").get_by_role("link", name=re.compile("^hotel", re.I)).click()
    expect(row_titles(page)).to_have_text(hotels)

    page.locator("summary", has_text="Download").click()
    text = downloaded(page, page.get_by_role("link", name="CSV for spreadsheets"))
    assert [row["name"] for row in csv.DictReader(text.splitlines())] == hotels

    page.go_back()
    expect(row_titles(page)).to_have_count(len(rows))
    box = page.get_by_role("searchbox", name="Search this table")
    box.press_sequentially("nebelkr")
    expect(row_titles(page)).to_have_text(["Hotel Nebelkrähe"])
    expect(box).to_be_focused()
    address = page.url.partition("#")[2]
    shown(page, "/views")
    shown(page, address)
    expect(box).to_have_value("nebelkr")
    expect(row_titles(page)).to_have_text(["Hotel Nebelkrähe"])


def test_rows_with_a_date_stand_under_their_day_until_they_are_sorted_otherwise(visit, examples):
    page = visit(examples, route("/views/events", **{"from": "2024-07-05", "until": "2024-07-06"}))
    expect(page.locator("tr.day")).to_have_text([re.compile("Friday,? 5 July 2024"), re.compile("Saturday,? 6 July")])
    expect(page.locator("tbody").first).to_contain_text(re.compile("Nachtfalter.*20:00.*€14"))

    for direction in ("ascending", "descending"):
        page.get_by_role("columnheader").get_by_role("link", name="Price").click()
        expect(page.get_by_role("columnheader", name="Price")).to_have_attribute("aria-sort", direction)
    expect(page.locator("tr.day")).to_have_count(0)
    expect(row_titles(page).first).to_have_text("Tatzelwurm Trio")

    shown(page, route("/views/events", q="Lesung"))
    expect(row_titles(page)).to_have_text(["Lesung mit Anna Flunker cancelled"])

    shown(page, "/views/performers")
    expect(page.locator("tr.day").first).to_contain_text("5 July 2024")


def test_a_view_of_the_users_own_domain_has_titles_amounts_and_filters(visit, examples):
    page = visit(examples, "/views/jobs", refusals=[400])
    expect(page.get_by_role("row", name="Customer Support").first).to_contain_text(re.compile("full.time.*£27,000"))

    page.get_by_role("button", name="Filter").click()
    page.get_by_label("Column", exact=True).select_option("salary")
    page.get_by_label("Value").fill("14.2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Remove the filter: Salary up to 14.2")).to_be_visible()
    expect(page.get_by_role("table")).to_contain_text("£14.20")
    expect(page.get_by_role("table")).not_to_contain_text("£27,000")

    shown(page, route("/views/jobs", q="quiddelquax"))
    page.get_by_role("link", name="Remove the filters").click()
    expect(page.get_by_role("table")).to_contain_text("£27,000")

    shown(page, "/views/rates")
    expect(page.get_by_role("link", name="Ferienwohnung Wattwürmchen").first).to_be_visible()

    shown(page, route("/views/jobs", filter="wage=1"))
    expect(page.get_by_role("alert")).to_contain_text("wage")


def test_the_ontology_is_a_tree_for_the_keyboard_that_leads_to_things(visit, examples):
    page = visit(examples, route("/ontology", **{"class": "https://schema.org/Hotel"}))
    count = len(examples.client.get("/api/ontology/things?class=schema:Hotel").json()["things"])
    hotel = page.get_by_role("treeitem", selected=True)
    expect(hotel).to_have_accessible_name(f"Hotel {count}")
    expect(page.get_by_role("link", name="Hotel Nebelkrähe")).to_be_visible()

    hotel.focus()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("LodgingBusiness"))
    expect(page.locator(":focus")).to_have_attribute("aria-selected", "true")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("treeitem", name=f"Hotel {count}", exact=True)).to_be_hidden()

    page.get_by_role("searchbox", name="Find a class").fill("sanarium")
    page.get_by_role("tree").get_by_text("Sauna", exact=True).click()
    expect(page.get_by_role("region", name="Details")).to_contain_text("of Hotel Nebelkrähe")
