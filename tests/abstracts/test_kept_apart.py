import re
from pathlib import Path

import pytest

from getess import GetessError

HOTEL = "<title>Hotel Plitsch</title><h1>Hotel Plitsch</h1><p>Uferweg 1<br>10115 Berlin<br>Tel. 030 23125100</p>"
PREFIXES = """@prefix : <https://beispiel.example/ns#> . @prefix gx: <https://getess.example/core#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix schema: <https://schema.org/> .
@prefix lodging: <https://getess.example/lodging#> .
"""


@pytest.fixture
def turtle(tmp_path):
    def save(text):
        (tmp_path / "more.ttl").write_text(text, "utf-8")
        return str(tmp_path / "more.ttl")

    return save


@pytest.mark.parametrize(("first", "second"), [("Uferweg 1", "Uferweg 1"), ("Uferweg 1-3", "Uferweg 13")])
def test_lodgings_at_one_address_or_at_like_ones_stay_two(read, first, second):
    site = read(
        f"<h1>Hotels</h1><h2>Hotel Plitsch</h2><p>{first}<br>10115 Berlin<br>Tel. 030 23125100</p>"
        f"<h2>Pension Platsch</h2><p>{second}<br>10115 Berlin<br>Tel. 030 23125200</p>"
    )
    phones = {row["name"]: row["phone"] for row in site.view("lodgings")}
    assert phones == {"Hotel Plitsch": ["+493023125100"], "Pension Platsch": ["+493023125200"]}
    assert site.view("companies") == []


def test_a_lodging_with_a_phone_borrows_no_fax_from_an_operator_elsewhere(read):
    notice = "<h1>Impressum</h1><p>Holding GmbH<br>Isarweg 2<br>80331 München<br>Fax 089 99998100</p>"
    site = read({"index.html": HOTEL, "impressum.html": notice})
    assert site.one("lodgings", "city", "fax") == {"city": "Berlin", "fax": []}


def test_a_starting_price_is_a_minimum(read):
    site = read(f"{HOTEL}<p>Doppelzimmer ab 80 €</p>")
    assert site.query("SELECT ?low ?price { ?rate schema:minPrice ?low OPTIONAL { ?rate schema:price ?price } }") == [
        {"low": 80, "price": None}
    ]


def test_rates_that_differ_in_the_meal_are_two(read):
    site = read(f"{HOTEL}<p>Doppelzimmer 80 € inkl. Frühstück</p><p>Doppelzimmer 80 € ohne Frühstück</p>")
    assert site.column("SELECT (COUNT(*) AS ?n) { [] a lodging:Rate }") == [2]
    assert site.column("SELECT (COUNT(*) AS ?n) { [] lodging:includes [] }") == [1]


@pytest.mark.parametrize("text", ["Eine Sauna ist geplant.", "Sauna wegen Umbau geschlossen", "Gibt es eine Sauna?"])
def test_what_is_planned_closed_or_asked_for_is_no_amenity(read, text):
    assert read(f"{HOTEL}<p>{text}</p>").one("lodgings", "amenities") == {"amenities": []}


@pytest.mark.parametrize(
    "html",
    [
        "<p>Unser 4-Sterne-Hotel</p>",
        '<script type="application/ld+json">{"@type": "Hotel", "starRating": {"ratingValue": "4"}}</script>',
    ],
)
def test_stars_are_a_rating(read, html):
    assert read(HOTEL + html).column("SELECT ?stars { [] schema:starRating/schema:ratingValue ?stars }") == [4]


def test_a_tag_between_a_letter_and_its_accent_splits_no_word(read):
    assert read("<p>Mu<span>\u0308</span>hle</p>").site.pages[0].text.strip() == "Mühle"


def test_a_labelled_value_goes_to_the_part_that_has_the_property(read, turtle):
    more = turtle(PREFIXES + ':beds rdfs:domain schema:Room ; gx:indicator "Belegung"@de ; gx:grammar "head_count" .')
    site = read(
        f"{HOTEL}<p>Familienzimmer, Belegung: 4 Personen</p><p>Einzelzimmer für 1 Person</p>", domains=["lodging", more]
    )
    assert site.query("SELECT ?room ?beds { [] schema:name ?room ; <https://beispiel.example/ns#beds> ?beds }") == [
        {"room": "Familienzimmer", "beds": 4}
    ]


def test_the_manuals_extension_works_and_says_when_its_domain_is_off(read, turtle):
    manual = (Path(__file__).parents[2] / "docs" / "ontology.md").read_text("utf-8")
    extension = re.search(r"## Extending.*?```\n(.*?)```", manual, re.DOTALL)[1]
    site = read(f"{HOTEL}<p>Mit Bootssteg</p><p>Hofbesitzer: Max Muster</p>", domains=[turtle(extension)])
    assert site.one("lodgings", "amenities") | site.one("companies", "owner") == {
        "amenities": ["jetty"],
        "owner": ["Max Muster"],
    }
    with pytest.raises(GetessError, match=r"more\.ttl:\d+: lodging:Amenity is in none of the loaded domains"):
        read(HOTEL, domains=["companies", turtle(re.sub("<> owl:imports.*", "", extension))])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (':fee rdfs:domain :Boat ; gx:grammar "money" ; gx:unlabelled 3 .', "between 0 and 1"),
        (':Boat rdfs:subClassOf :Craft ; gx:indicator "Boot" .', "Give it gx:words"),
        (":Operator rdfs:subClassOf schema:Organization ; gx:occurs gx:OncePerSite .", "would share IRIs"),
    ],
)
def test_an_annotation_that_cannot_work_is_refused(read, turtle, text, message):
    with pytest.raises(GetessError, match=message):
        read(HOTEL, domains=[turtle(PREFIXES + text)])


def test_a_heading_built_like_its_neighbours_wins_over_the_line_above_the_address(read):
    entry = "<h3>{}</h3><p>Ruhig gelegen</p><p>300 € pro Woche</p><h4>Kontakt</h4><p>Uferweg {}<br>10115 Berlin</p>"
    names = ["Pension Platsch", "Hotel Plitsch", "Zur Linde"]
    site = read("<h1>Unterkünfte</h1>" + "".join(entry.format(name, number) for number, name in enumerate(names, 1)))
    streets = {row["name"]: row["street"] for row in site.view("lodgings")}
    assert streets == {"Pension Platsch": "Uferweg 1", "Hotel Plitsch": "Uferweg 2", "Zur Linde": "Uferweg 3"}
