"""Records that are anchored by an amount."""

import pytest

DISHES = """
:Item a owl:Class ; gx:occurs gx:AsRecords ; gx:anchor :offer ; owl:hasKey (schema:name :section) ;
    gx:markupType schema:MenuItem ; gx:threshold 1 ; gx:cue [ gx:under :Menu ] .
:Menu a gx:Context ; gx:headingWords "Speisekarte"@de .
:offer rdfs:domain :Item ; rdfs:range schema:Offer ; gx:grammar "money" ;
    gx:markupKey "offers" ; gx:elementName "price" .
:size rdfs:domain schema:Offer ; gx:option [ gx:grammar "size" ] .
:section rdfs:domain :Item ; gx:fromHeading true .
:diet rdfs:domain :Item ; gx:markupKey "suitableForDiet" ;
    gx:option [ gx:value "vegan" ; gx:words "vegan*"@de, "🌱" ],
        [ gx:value "veggie" ; gx:words "vegetarisch, (v)"@de ] .
"""
FLATS = """
:Item a owl:Class ; gx:occurs gx:AsRecords ; gx:anchor :rent .
:rent rdfs:domain :Item ; gx:grammar "money" ; rdfs:label "Miete"@de .
:costs rdfs:domain :Item ; gx:grammar "money" ; rdfs:label "Nebenkosten"@de .
:rooms rdfs:domain :Item ; rdfs:range xsd:integer ; rdfs:label "Zimmer"@de .
:lift rdfs:domain :Item ; rdfs:range xsd:boolean ; rdfs:label "Aufzug"@de .
"""


@pytest.fixture
def dishes(things):
    return lambda html, *properties: things(DISHES, f"<h1>Speisekarte</h1>{html}", *properties)


@pytest.mark.parametrize(
    "html",
    [
        "<p>Suppe klein 4 € / groß 6 €<br>Salat 8 €</p>",
        "<h3>Suppe</h3><p>klein 4 €</p><p>groß 6 €</p><h3>Salat</h3><p>8 €</p>",
        "<ul><li>Suppe 4 € (klein), 6 € (groß)<li>Salat 8 €</ul>",
    ],
)
def test_amounts_side_by_side_are_of_one_thing(dishes, html):
    assert dishes(html, "offer/price", "offer/size") == [("Salat", "8", None), ("Suppe", "4, 6", "groß, klein")]


def test_lettered_choices_are_of_one_thing(dishes):
    html = "<p><b>Nudeln</b></p><p>a) mit Huhn 8 €<br>b) mit Ente 9 €</p><p><b>Reis</b></p><p>a) mit Ei 6 €</p>"
    assert dishes(html, "offer/price") == [("Nudeln", "8, 9"), ("Reis", "6")]


def test_records_in_one_line_end_in_their_amounts(dishes):
    assert dishes("<p>Suppe 4 € | Salat 8 €</p>", "offer/price") == [("Salat", "8"), ("Suppe", "4")]


def test_the_header_of_a_column_tells_amounts_apart(dishes):
    html = "<table><tr><th><th>0,3 l<th>0,5 l<tr><td>Bier<td>3 €<td>4 €<tr><td>Saft<td>2 €<td>5 €</table>"
    assert dishes(html, "offer/size") == [("Bier", "0,3 l, 0,5 l"), ("Saft", "0,3 l, 0,5 l")]


def test_amounts_at_the_edges_of_two_cards_stay_apart(dishes):
    card = "<div><p>{1} €</p><h3>{0}</h3><p class=again>{1} €</p></div>".format
    assert dishes(card("Suppe", 4) + card("Salat", 8), "offer/price") == [("Salat", "8"), ("Suppe", "4")]


@pytest.mark.parametrize(
    "html",
    [
        "<table><tr><td>1<td>Suppe<td>6,50<tr><td>2<td>Forelle<td>17,00</table>",
        "<p>1. Suppe (A, C) ..... 6,50<br>2. Forelle<sup>D</sup> ..... 17,-</p>",
        "<p><b>Suppe</b> mit Brot 6.5</p><p><b>Forelle</b> blau 17</p><p>Gilt für Tische ab 6</p>",
    ],
)
def test_a_column_of_amounts_needs_no_sign(dishes, html):
    assert dishes(html, "offer/price", "offer/priceCurrency") == [("Forelle", "17", "EUR"), ("Suppe", "6.50", "EUR")]


def test_numbers_beside_signed_amounts_are_no_prices(dishes):
    html = "<table><tr><td>Bier<td>4,90<td>3 €<tr><td>Bock<td>7,20<td>4 €</table>"
    assert dishes(html, "offer/price") == [("Bier", "3"), ("Bock", "4")]


@pytest.mark.parametrize(
    ("frame", "heading", "record"),
    [
        ("{}", "<h2>{}</h2><p>Alles frisch.</p>", "<h3>{}</h3><p>{} €</p>"),
        ("{}", "<h3>{}</h3>", "<div><h3>{}</h3><p>{} €</p></div>"),
        ("<table>{}</table>", "<tr><td colspan=2><b>{}</b>", "<tr><td>{}<td>{} €"),
        ("<p>{}</p>", "<br><b>{}</b><br>", "{} {} €<br>"),
    ],
)
def test_a_section_is_named_by_its_heading_and_is_part_of_the_key(dishes, frame, heading, record):
    rows = record.format("Huhn", 9) + record.format("Huhn scharf", 10)
    found = dishes(frame.format(heading.format("Curry") + rows + heading.format("Reis") + rows), "section")
    assert sorted(found) == [(name, section) for name in ("Huhn", "Huhn scharf") for section in ("Curry", "Reis")]


def test_the_heading_of_the_whole_list_is_no_section(dishes):
    assert dishes("<p>Suppe 4 €</p><p>Salat 8 €</p>", "section") == [("Salat", None), ("Suppe", None)]


@pytest.mark.parametrize(
    ("marked", "legend"),
    [
        ("Suppe 🌱", ""),
        ("Suppe <img alt=Vegan>", ""),
        ("Suppe <span title=vegan>V</span>", "<p>V = vegan</p>"),
        ("Suppe <svg class=icon-vegan></svg>", ""),
        ("Suppe<sup>A,3</sup>", "<p>A = Gluten, 3 = vegan</p>"),
        ("Suppe*", "<p>* vegan</p>"),
        ("Suppe (V)", "<p>(V) vegan (S) scharf</p>"),
        ("Suppe <i class=leaf></i>", "<p><i class=leaf></i> vegan</p>"),
    ],
)
def test_a_mark_stands_for_an_option(dishes, marked, legend):
    html = f"<p>{marked} 4 €</p><p>Braten 8 €</p>{legend}"
    assert dishes(html, "diet") == [("Braten", None), ("Suppe", "vegan")]


def test_an_icon_at_the_end_of_a_card_is_not_the_next_ones(dishes):
    html = "<div><h3>Suppe</h3><p>4 €</p><p><img alt=vegan></p></div><div><h3>Braten</h3><p>8 €</p></div>"
    assert dishes(html, "diet") == [("Braten", None), ("Suppe", "vegan")]


def test_an_option_that_begins_a_name_stays_in_it(dishes):
    html = "<p>Veganer Eintopf 4 €</p><p>Salat (v) 8 €</p>"
    assert dishes(html, "diet") == [("Salat", "veggie"), ("Veganer Eintopf", "vegan")]


def test_markup_gives_the_section_all_offers_and_an_option(dishes):
    html = """<script type="application/ld+json">{"@type": "MenuSection", "name": "Suppen",
        "hasMenuItem": {"@type": "MenuItem", "name": "Linsensuppe",
        "suitableForDiet": "https://schema.org/VeganDiet", "offers": [{"price": 4}, {"price": 6}]}}</script>"""
    assert dishes(html, "section", "offer/price", "diet") == [("Linsensuppe", "Suppen", "4, 6", "vegan")]


@pytest.mark.parametrize(
    ("frame", "record"),
    [
        ("{}", "<p><b>{}</b><br>Miete {} € zzgl. {} € Nebenkosten</p>"),
        ("{}", "<div><h3>{}</h3><div>{} €<br>Miete</div><div>{} €<br>Nebenkosten</div></div>"),
        ("<table><tr><th>Objekt<th>Miete<th>Nebenkosten{}</table>", "<tr><td>{}<td>{} €<td>{} €"),
    ],
)
def test_another_propertys_amount_is_no_anchor(things, frame, record):
    html = frame.format(record.format("Altbau", 800, 190) + record.format("Neubau", 900, 150))
    assert things(FLATS, html, "rent", "costs") == [("Altbau", "800 EUR", "190 EUR"), ("Neubau", "900 EUR", "150 EUR")]


def test_values_stay_in_a_heading_and_a_flag_follows_its_label_anywhere(things):
    card = "<div><h3>{}</h3><p>500 €, Aufzug: {}</p></div>".format
    found = things(FLATS, card("Helle 3 Zimmer Wohnung", "ja") + card("Altbau", "nein"), "rooms", "lift")
    assert found == [("Altbau", None, "False"), ("Helle 3 Zimmer Wohnung", "3", "True")]


def test_another_propertys_date_is_no_anchor(things):
    courses = """:Item a owl:Class ; gx:occurs gx:AsRecords ; gx:anchor :start .
        :start rdfs:domain :Item ; gx:grammar "date" .
        :last rdfs:domain :Item ; gx:grammar "date" ; rdfs:label "Frist"@de ."""
    html = """<table><tr><th>Kurs<th>Beginn<th>Frist<tr><td>Yoga<td>03.06.2024<td>27.05.2024
        <tr><td>Tango<td>10.06.2024<td>01.06.2024</table>"""
    found = things(courses, html, "start", "last")
    assert found == [("Tango", "2024-06-10", "2024-06-01"), ("Yoga", "2024-06-03", "2024-05-27")]


def test_the_ontology_says_which_keys_of_markup_hold_the_title_and_the_unit(things):
    turtle = """:Item a owl:Class ; gx:occurs gx:AsRecords ; gx:anchor :rent .
        :caption rdfs:subPropertyOf schema:name ; rdfs:domain :Item ; gx:markupKey "headline" .
        :rent rdfs:domain :Item ; rdfs:range schema:Offer ; gx:grammar "money" .
        :per rdfs:domain schema:Offer ; gx:markupKey "period" ; gx:option [ gx:value "week" ] ."""
    item = '{"@type": "Item", "headline": "Loft", "rent": {"@type": "Offer", "price": 300, "period": "WEEK"}}'
    html = f'<script type="application/ld+json">{item}</script><p>Willkommen</p>'
    assert things(turtle, html, "rent/price", "rent/per") == [("Loft", "300", "week")]
