import json

import pytest

HOTEL = json.dumps(
    {
        "@context": "https://schema.org",
        "@type": "Hotel",
        "name": "Nebelhorn",
        "telephone": "+49 30 23125100",
        "address": {"streetAddress": "Uferweg 3", "postalCode": "10115", "addressLocality": "Berlin"},
    }
)
MICRODATA = """<div itemscope itemtype="https://schema.org/Hotel"><meta itemprop="name" content="Nebelhorn">
    <meta itemprop="telephone" content="+49 30 23125100">
    <div itemprop="address" itemscope itemtype="https://schema.org/PostalAddress">
    <meta itemprop="streetAddress" content="Uferweg 3"><meta itemprop="postalCode" content="10115">
    <meta itemprop="addressLocality" content="Berlin"></div></div>"""
TEXT = "<p>Willkommen in unserem Hotel. Doppelzimmer 80 € pro Nacht.</p>"


def script(text):
    return f'<script type="application/ld+json">{text}</script>'


def phone(site):
    (hotel,) = (thing for thing in site.site.things if "https://schema.org/Hotel" in thing.classes)
    (fact,) = (fact for fact in hotel.facts if fact.property.endswith("/telephone"))
    return fact


@pytest.mark.parametrize(
    "markup",
    [
        pytest.param(script(HOTEL), id="JSON-LD"),
        pytest.param(script(HOTEL + ";"), id="trailing semicolon"),
        pytest.param(script(f"//<![CDATA[\n{HOTEL}\n//]]>"), id="CDATA"),
        pytest.param(script(f'{{"@graph": [{{"@type": "WebSite", "name": "Start"}}, {HOTEL}]}}'), id="graph"),
        pytest.param(script('{"@type": "Hotel", "name": ') + script(HOTEL), id="after a broken block"),
        pytest.param(MICRODATA, id="microdata"),
    ],
)
def test_markup_gives_facts_that_the_text_lacks(read, markup):
    assert read(markup + TEXT).one("lodgings", "name", "type", "street", "city", "phone") == {
        "name": "Nebelhorn",
        "type": "hotel",
        "street": "Uferweg 3",
        "city": "Berlin",
        "phone": ["+493023125100"],
    }


def test_markup_alone_makes_a_hotel(read):
    assert read(script(HOTEL) + "<p>Willkommen</p>").rows("lodgings", "name") == [{"name": "Nebelhorn"}]


def test_evidence_from_markup_says_so_and_has_no_offsets(read):
    evidence = phone(read(script(HOTEL) + TEXT)).evidence
    assert {(one.rule, one.origin, one.start, one.end) for one in evidence} == {("markup", "markup", None, None)}


def test_markup_that_agrees_with_the_text_raises_confidence(hotel):
    text, both = phone(hotel("")), phone(hotel(script(HOTEL)))
    assert {evidence.origin for evidence in both.evidence} == {"text", "markup"}
    assert both.confidence > text.confidence


def test_markup_of_another_kind_of_thing_gives_no_lodging(read):
    assert read(script(HOTEL.replace("Hotel", "Plumber")) + "<p>Willkommen</p>").rows("lodgings") == []
