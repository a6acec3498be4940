import json

from tests.page.browsing import expect, extract, fact, legal_notice, route, shown, thing

HOSTILE = "<img src=//fremd.example/a onerror=alert(1)><script>alert(2)</script>"


def test_a_click_on_a_fact_marks_its_span_even_after_emoji(visit, scratch):
    markup = {"@context": "https://schema.org", "@type": "Organization", "faxNumber": "+49 30 23125109"}
    html = legal_notice("Glimmer GmbH", "🦉🦉🦉 𝔊𝔯üß𝔢 👩‍🔧", "Telefon: 030 23125100")
    html += f'<script type="application/ld+json">{json.dumps({**markup, "name": "Glimmer GmbH"})}</script>'
    extract(scratch, "glimmer.example", html)
    page = visit(scratch, thing("glimmer.example", "operator/main"), token=True)
    evidence = page.get_by_role("complementary", name="Evidence")

    fact(page, "+493023125100").click()
    expect(evidence.locator(".page-text mark")).to_have_text("Telefon: 030 23125100")
    expect(evidence.locator(".page-text")).to_contain_text("🦉🦉🦉")
    expect(evidence).to_contain_text("Rule Label then value")
    expect(evidence.locator("header")).to_contain_text("%")
    shown(page, "/api")
    page.go_back()
    expect(evidence.locator(".page-text mark")).to_have_text("Telefon: 030 23125100")

    fact(page, "+493023125109").focus()
    page.keyboard.press("Enter")
    expect(evidence).to_contain_text("From markup")
    expect(evidence).to_be_focused()
    page.keyboard.press("Escape")
    expect(fact(page, "+493023125109")).to_be_focused()


def test_a_rival_shows_its_own_evidence_and_a_part_opens_to_its_facts(visit, examples):
    page = visit(examples, thing("hotel-nebelkraehe.example", "lodging-business/main"))
    evidence = page.get_by_role("complementary", name="Evidence")
    evidence.get_by_role("button", name="3-Sterne-Hotel").click()
    expect(evidence.locator("header")).to_contain_text("Not accepted")
    expect(evidence.locator("mark")).to_have_text("3-Sterne-Hotel")

    fact(page, "Sauna").click()
    expect(evidence.locator("mark")).to_have_text("Sauna")
    expect(evidence).not_to_contain_text("Rivals")

    fact(page, "Krähenstieg 7").click()
    page.locator(".nested").get_by_role("button", name="12345").click()
    expect(evidence.locator("header")).to_contain_text("Postal code")
    expect(evidence.locator("mark")).to_be_in_viewport()


def test_hostile_text_stays_text_on_every_screen(visit, scratch):
    escaped = HOSTILE.replace("<", "&lt;")
    markup = {"@type": "Event", "name": "Abend &lt;b&gt;", "startDate": "2024-07-05", "url": "javascript:alert(3)"}
    html = legal_notice("Tücke GmbH", escaped, "Telefon: 030 23125100").replace(
        "Impressum<", f"Impressum {escaped}<", 1
    )
    extract(scratch, "tuecke.example", f'{html}<script type="application/ld+json">{json.dumps(markup)}</script>')
    page = visit(scratch, thing("tuecke.example", "operator/main"), token=True, refusals=[404])
    values = f'SELECT * {{ VALUES (?text ?url) {{ ("{HOSTILE}" <javascript:alert(4)>) }} }}'
    for path in (None, "/views/pages", route("/sparql", query=values), route("/search", q=HOSTILE)):
        if path:
            shown(page, path)
        expect(page.get_by_role("main")).to_contain_text("onerror")
        assert page.locator("main :is(img, script, b), a[href^='javascript' i]").count() == 0
        assert page.locator("a[href^=http]:not([rel=noreferrer])").count() == 0

    shown(page, "/things/javascript%3Aalert(5)")
    expect(page.get_by_role("main")).to_contain_text("javascript:alert(5)")
    assert page.locator("a[href^='javascript' i]").count() == 0
