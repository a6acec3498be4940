"""Which property gets a value."""

import pytest

PRICED = """
:Item a owl:Class ; gx:occurs gx:AsRecords ; gx:anchor :price .
:price rdfs:domain :Item ; gx:grammar "money" ; rdfs:label "Kaltmiete"@de .
"""
FLATS = f"""{PRICED}
:deposit rdfs:domain :Item ; gx:grammar "money" ; rdfs:label "Kaution"@de .
:area rdfs:domain :Item ; gx:grammar "area" ; rdfs:label "Fläche"@de ; gx:unlabelled 0.7 .
:rooms rdfs:domain :Item ; rdfs:range xsd:decimal ; rdfs:label "Zimmer"@de .
"""
AREA = r"""
[grammars.area]
type = "decimal"
rules.any = '\b (?P<whole> \d+ ) \s m²'
"""


@pytest.fixture
def flats(things):
    return lambda html, *properties: things(FLATS, html, *properties, grammar=AREA)


def test_a_letter_after_an_amount_does_not_multiply_it(things):
    html = "<h3>Suppe</h3><p>€ 6,50 K, L</p><h3>Forelle</h3><p>€ 17 K4</p><h3>Imbisswagen</h3><p>€ 45k</p>"
    assert things(PRICED, html, "price") == [("Forelle", "17 EUR"), ("Imbisswagen", "45000 EUR"), ("Suppe", "6.50 EUR")]


@pytest.mark.parametrize("line", ["Kaution: 1.440 €", "Fläche: 12", "1908"])
def test_a_property_takes_only_what_its_own_grammar_reads(flats, line):
    html = f"<h1>Gartenwohnung</h1><p>Kaltmiete: 780 €</p><p>{line}</p><p>Zimmer: 2</p><p>61 m²</p>"
    assert flats(html, "area", "rooms") == [("Gartenwohnung", "61", "2")]


@pytest.mark.parametrize("way", ['; rdfs:label "Herkunft"@de', '; gx:indicator "Herkunft"@de', ""])
def test_an_inherited_property_does_not_take_the_text_of_a_heading(things, way):
    turtle = f"{PRICED} :origin rdfs:domain :Item ; gx:inherited true {way} ."
    html = "<h1>Karte</h1><h2>Weine</h2><ul><li>Riesling 6 €<li>Silvaner 5 €</ul>"
    assert things(turtle, html, "origin") == [("Riesling", None), ("Silvaner", None)]
