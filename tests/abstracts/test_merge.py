from datetime import UTC, datetime
from itertools import permutations
from pathlib import Path

import pytest

import getess
from getess.abstracts.pipeline import extract_site
from getess.gather.page import Page
from getess.knowledge.load import load_knowledge
from getess.store.to_rdf import fact_quads

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
COLUMNS = ("name", "street", "phone", "amenities")
NEBELHORN = ("Hotel Nebelhorn", "Uferweg 3", ["+493023125100"], ["sauna"])
KIEBITZ = ("Pension Kiebitz", "Deichstraße 8", ["+493023125200"], ["wifi"])

LINKED = {
    "index.html": """<title>Übernachten in Berlin</title><h1>Unterkünfte</h1>
        <h2><a href="nebelhorn.html">Hotel Nebelhorn</a></h2><p>Uferweg 3, 10115 Berlin</p>
        <h2><a href="kiebitz.html">Pension Kiebitz</a></h2><p>Deichstraße 8, 10117 Berlin</p>""",
    "nebelhorn.html": """<title>Hotel Nebelhorn</title><h1>Hotel Nebelhorn</h1><p>Tel. 030 23125100</p>
        <a href="wellness.html">Mehr</a>""",
    "wellness.html": "<title>Entspannen</title><p>Wir haben eine Sauna.</p>",
    "kiebitz.html": "<title>Pension Kiebitz</title><h1>Pension Kiebitz</h1><p>Tel. 030 23125200</p><p>Mit WLAN.</p>",
}


def lodgings(site):
    return sorted(tuple(row.values()) for row in site.rows("lodgings", *COLUMNS))


def test_one_page_gives_one_abstract(hotel):
    assert lodgings(hotel("<p>Wir haben eine Sauna.</p>")) == [NEBELHORN]


def test_one_page_gives_many_abstracts(read):
    site = read("""<h1>Unterkünfte</h1>
        <h2>Hotel Nebelhorn</h2><p>Uferweg 3, 10115 Berlin, Tel. 030 23125100</p><p>Mit Sauna.</p>
        <h2>Pension Kiebitz</h2><p>Deichstraße 8, 10117 Berlin, Tel. 030 23125200</p><p>Mit WLAN.</p>""")
    assert lodgings(site) == [NEBELHORN, KIEBITZ]


@pytest.mark.parametrize("links", ['<a href="kontakt.html">Kontakt</a> <a href="haus.html">Das Haus</a>', ""])
def test_many_pages_give_one_abstract_whether_linked_or_not(read, links):
    site = read(
        {
            "index.html": f"<title>Hotel Nebelhorn</title><h1>Hotel Nebelhorn</h1><p>Unser Hotel ist ruhig.</p>{links}",
            "kontakt.html": "<h1>Kontakt</h1><p>Uferweg 3<br>10115 Berlin<br>Tel. 030 23125100</p>",
            "haus.html": "<p>Wir haben eine Sauna.</p>",
        }
    )
    assert lodgings(site) == [NEBELHORN]


def test_many_pages_give_many_abstracts(read):
    assert lodgings(read(LINKED)) == [NEBELHORN, KIEBITZ]


def test_a_list_is_an_overview_its_targets_are_main_and_theirs_are_sub(read):
    assert {row["title"]: row["role"] for row in read(LINKED).view("pages")} == {
        "Übernachten in Berlin": "overview",
        "Hotel Nebelhorn": "main",
        "Pension Kiebitz": "main",
        "Entspannen": "sub",
    }


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_neighbours_on_an_overview_never_swap_facts(read, order):
    entries = [
        "<h2>Hotel Nebelhorn</h2><p>Mit Sauna. Doppelzimmer 80 €</p><p>Uferweg 3, 10115 Berlin</p>",
        "<h2>Pension Kiebitz</h2><p>Tel. 030 23125200</p><p>Mit WLAN.</p>",
        "<h2>Hotel Zaunkönig</h2><p>Am Hang 1, 10119 Berlin</p><p>Tel. 030 23125300</p><p>Einzelzimmer 50 €</p>",
    ]
    site = read("<h1>Unterkünfte</h1>" + "".join(entries[index] for index in order))
    assert lodgings(site) == [
        ("Hotel Nebelhorn", "Uferweg 3", [], ["sauna"]),
        ("Hotel Zaunkönig", "Am Hang 1", ["+493023125300"], []),
        ("Pension Kiebitz", None, ["+493023125200"], ["wifi"]),
    ]
    names = {row["id"]: row["name"] for row in site.view("lodgings")}
    assert sorted((names[row["lodging"]], row["amount"]) for row in site.view("rates")) == [
        ("Hotel Nebelhorn", 80),
        ("Hotel Zaunkönig", 50),
    ]


def test_any_order_of_pages_gives_the_same_triples_and_evidence():
    knowledge, fetched = load_knowledge(), datetime(2024, 5, 1, tzinfo=UTC)
    pages = [
        Page("beispiel.example", f"https://beispiel.example/{path}", html.encode(), fetched)
        for path, html in LINKED.items()
    ]
    first, *others = (extract_site("beispiel.example", order, knowledge) for order in permutations(pages))
    assert len(first.abstracts) >= 2
    for site in others:
        assert set(fact_quads(site)) == set(fact_quads(first))
        assert site == first


def test_every_quote_stands_at_its_offsets():
    located = [
        (evidence, {page.url: page.text for page in site.pages}[evidence.url])
        for site in getess.extract(EXAMPLES, workers=1).sites
        for thing in site.things
        for fact in (*thing.facts, *thing.rejected)
        for evidence in fact.evidence
        if evidence.origin == "text" or evidence.start is not None
    ]
    assert len(located) > 100
    assert [evidence for evidence, text in located if text[evidence.start : evidence.end] != evidence.quote] == []


def test_every_fact_has_evidence_and_a_confidence():
    sites = getess.extract(EXAMPLES, workers=1).sites
    facts = [fact for site in sites for thing in site.things for fact in thing.facts]
    assert facts
    assert [fact for fact in facts if not fact.evidence or not 0 < fact.confidence <= 1] == []
