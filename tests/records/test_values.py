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


ROWS = [("Kaltmiete", "780 €"), ("Kaution", "2.340 €"), ("Hausgeld", "210 €"), ("Stellplatz", "40 €"), ("Zimmer", "3")]
SHEETS = [
    ("<table>{}</table>", "<tr><th>{}<td>{}"),
    ("<dl>{}</dl>", "<dt>{}<dd>{}"),
    ("<ul>{}</ul>", "<li>{}: {}"),
    ("<p>{}</p>", "{}: {}<br>"),
    ("<div>{}</div>", "<div><div>{}</div><div>{}</div></div>"),
]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("outer", "row"), SHEETS)
def test_an_amount_with_an_unknown_label_does_not_split_a_page(flats, outer, row, step):
    sheet = outer.format("".join(row.format(*pair) for pair in ROWS[::step]))
    found = flats(f"<h1>Gartenwohnung</h1>{sheet}", "price", "deposit", "rooms")
    assert found == [("Gartenwohnung", "780 EUR", "2340 EUR", "3")]


def test_an_amount_with_an_unknown_label_does_not_split_a_card(flats):
    card = "<div><h3>{}</h3><p>Kaltmiete: {} €</p><p>Hausgeld: {} €</p></div>".format
    html = card("Altbau", 780, 210) + card("Loft", 990, 150)
    assert flats(html, "price") == [("Altbau", "780 EUR"), ("Loft", "990 EUR")]


def test_a_list_with_a_known_label_among_its_rows_stays_a_list(flats):
    html = "<table><tr><td>Garage<td>60 €<tr><td>Keller<td>20 €<tr><td>Atelier<td>300 €<tr><td>Kaution<td>50 €</table>"
    assert flats(html) == ["Atelier", "Garage", "Keller"]


@pytest.mark.parametrize(
    ("datatype", "text", "value"),
    [
        ("short", "12", "12"),
        ("unsignedInt", "1.200", "1200"),
        ("negativeInteger", "-2", "-2"),
        ("gYear", "1908", "1908"),
    ],
)
def test_a_range_says_how_to_read_a_value(things, datatype, text, value):
    turtle = f'{PRICED} :figure rdfs:domain :Item ; rdfs:range xsd:{datatype} ; rdfs:label "Angabe"@de .'
    assert things(turtle, f"<h1>Loft</h1><p>780 €</p><p>Angabe: {text}</p>", "figure") == [("Loft", value)]
