import re

from tests.page.browsing import downloaded, expect, extract, fact, legal_notice, route, shown, thing
from tests.served import EXAMPLES


def phones(served, site):
    (row,) = served.client.get("/api/views/companies", params={"site": site}).json()["rows"]
    return row["phone"], row["fax"]


def test_a_correction_survives_a_new_extraction_and_travels_as_a_file(visit, scratch, tmp_path):
    extract(scratch, "zunder.example", legal_notice("Zunder GmbH", "Telefon: 030 23125100"))
    page = visit(scratch, thing("zunder.example", "operator/main"), token=True, refusals=[400])
    fact(page, "+493023125100").click()
    page.get_by_role("button", name="Correct", exact=True).click()
    page.get_by_label("Right value").fill("bald")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("bald")
    page.get_by_label("Right value").fill("030 / 231 25 177")
    page.keyboard.press("Enter")
    expect(fact(page, "+493023125177")).to_have_attribute("aria-current", "true")
    expect(page.get_by_role("complementary")).to_contain_text("From a user")

    page.get_by_role("button", name="Add a fact").click()
    expect(page.get_by_label("Property")).to_have_value("")
    page.get_by_label("Property").select_option(label="Class")
    expect(page.get_by_label("Value")).to_have_value("")
    page.get_by_label("Property").select_option("https://schema.org/faxNumber")
    page.get_by_label("Value").fill("030 23125178")
    page.get_by_role("button", name="Save").click()
    expect(fact(page, "+493023125178")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(fact(page, "+493023125178")).to_have_count(0)

    fact(page, "Am Trugsee 1").click()
    page.get_by_role("button", name="Correct", exact=True).click()
    shown_address = page.get_by_label("Right value").input_value()
    page.get_by_label("Right value").fill(shown_address.replace("Trugsee 1", "Trugsee 2"))
    page.keyboard.press("Enter")
    expect(fact(page, "Am Trugsee 2, 12345 Fabelhausen")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(fact(page, "Am Trugsee 1, 12345 Fabelhausen")).to_be_visible()

    extract(scratch, "zunder.example", legal_notice("Zunder GmbH", "Telefon: 030 23125100", "neu@zunder.example"))
    shown(page, "/api")
    page.go_back()
    expect(fact(page, "neu@zunder.example")).to_be_visible()
    expect(fact(page, "+493023125177")).to_contain_text("By a user")
    expect(fact(page, "+493023125100")).to_be_hidden()

    shown(page, route("/review/corrections", site="zunder.example"))
    (tmp_path / "saved.txt").write_text(downloaded(page, page.get_by_role("link", name="Export")), "utf-8")
    page.get_by_role("main").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="No corrections yet")).to_be_visible()
    assert phones(scratch, "zunder.example") == (["+493023125100"], [])
    page.get_by_role("button", name="Import").click()
    page.get_by_label("File").set_input_files(tmp_path / "saved.txt")
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    expect(page.locator(".corrections")).to_contain_text("+493023125177")
    assert phones(scratch, "zunder.example") == (["+493023125177"], [])


def test_the_queue_is_worked_through_by_keys(visit, scratch):
    site = "jubjub.example"
    extract(scratch, site, (EXAMPLES / "jubjub-software.example" / "careers.html").read_text("utf-8"))
    items = scratch.client.get("/api/review", params={"site": site}).json()["items"]
    total = len(items)
    assert total >= 2
    page = visit(scratch, route("/review", site=site), token=True)
    item = page.get_by_role("region", name="Current item")

    def decided():
        made = scratch.client.get("/api/corrections", params={"site": site}).json()["items"]
        return [(one["action"], one["property"]) for one in made]

    expect(item.locator("mark").first).to_be_visible()
    page.keyboard.press("j")
    expect(item).to_contain_text(f"2 of {total}")
    page.keyboard.press("x")
    expect(page.get_by_role("status")).to_contain_text("Rejected")
    expect(item).to_contain_text(f"of {total - 1}")
    assert decided() == [("reject", items[1]["property"])]

    page.keyboard.press("u")
    expect(item).to_contain_text(f"2 of {total}")
    page.keyboard.press("k")
    expect(item).to_contain_text(f"1 of {total}")
    page.keyboard.press("c")
    expect(page.get_by_role("status")).to_contain_text("Confirmed")
    assert decided() == [("confirm", items[0]["property"])]


def test_a_word_selected_in_the_source_becomes_a_label(visit, scratch):
    extract(scratch, "funke.example", legal_notice("Funke GmbH", "Telefon: 030 23125100", "Bildfunk: 030 23125109"))
    page = visit(scratch, thing("funke.example", "operator/main"), token=True)
    page.locator(".page-text").evaluate(
        """text => {
            const node = [...text.childNodes].find(one => one.textContent.includes("Bildfunk"));
            const at = node.data.indexOf("Bildfunk");
            getSelection().setBaseAndExtent(node, at, node, at + "Bildfunk:".length);
        }"""
    )
    page.get_by_role("button", name="Add “Bildfunk” as a label").click()
    expect(page.get_by_role("radiogroup")).to_contain_text("Type its name")
    page.get_by_label("It stands for").fill("fax")
    page.get_by_role("radio", name=re.compile("^Fax number")).check()
    page.get_by_role("button", name="Add the label").click()
    page.get_by_role("button", name="Read the site again").click()
    expect(page.get_by_role("dialog")).to_contain_text("+493023125109")
    assert phones(scratch, "funke.example") == (["+493023125100"], ["+493023125109"])
