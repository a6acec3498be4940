"""Which page counts, and what comes of several pages and sites."""

import csv
import io
import json

import pytest

import getess

SEAT = "<p>Flunkerwerk GmbH<br>Uferweg 3<br>10115 Berlin</p>"
OTHER = "<p>Flunkerwerk GmbH<br>Deichstraße 8<br>20095 Hamburg</p>"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("seite7.html", "Impressum"),
        ("seite7.html", "Anbieterkennzeichnung"),
        ("seite7.html", "Legal notice"),
        ("seite7.html", "Offenlegung"),
        ("seite7.html", "Kontakt"),
        ("seite7.html", "Über uns"),
        ("impressum.html", "Mehr"),
        ("de/imprint/index.html", "Mehr"),
        ("contact-us.html", "Mehr"),
        ("about.html", "Mehr"),
    ],
)
def test_an_informative_page_is_found_by_link_text_or_path(read, path, text):
    home = f'<p>Wir bauen Treppen.</p><a href="a.html">Werkstatt</a> <a href="{path}">{text}</a>'
    assert read({"index.html": home, "a.html": OTHER, path: SEAT}).one("companies", "street") == {"street": "Uferweg 3"}


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("impressum.html", "kontakt.html"),
        ("impressum.html", "index.html"),
        ("kontakt.html", "ueber-uns.html"),
        ("kontakt.html", "datenschutz.html"),
    ],
)
def test_the_more_informative_page_gives_the_address(read, better, worse):
    site = read({"index.html": "<p>Wir bauen Treppen.</p>", worse: OTHER, better: SEAT})
    assert site.one("companies", "street") == {"street": "Uferweg 3"}


def test_facts_from_several_pages_merge(facts):
    pages = {"kontakt.html": "<h1>Kontakt</h1><p>Tel. 030 23125100</p><p>Öffnungszeiten: Mo-Fr 9-17 Uhr</p>"}
    assert facts("<p>Geschäftsführerin: Anna Flunker</p>", pages=pages) == {
        "phone": ["+493023125100"],
        "opening_hours": "Mo-Fr 09:00-17:00",
        "managing_director": ["Anna Flunker"],
    }


@pytest.mark.parametrize(
    ("column", "label", "winner", "loser"),
    [
        ("vat_id", "USt-IdNr.:", "DE123456788", "DE136695976"),
        ("register_number", "Handelsregister:", "HRB 12345", "HRB 54321"),
        ("managing_director", "Geschäftsführer:", "Jonas Fabel", "Peter Schwindel"),
        ("street", "Anschrift: {}, 10115 Berlin", "Uferweg 3", "Deichstraße 8"),
    ],
)
def test_the_legal_notice_wins_a_conflict_and_the_loser_stays_as_evidence(notice, column, label, winner, loser):
    line = "<p>" + (label if "{}" in label else label + " {}") + "</p>"
    site = notice(line.format(winner), pages={"kontakt.html": "<h1>Kontakt</h1>" + line.format(loser)})
    assert site.one("companies")[column] in (winner, [winner])
    lost = [evidence for thing in site.site.things for fact in thing.rejected for evidence in fact.evidence]
    assert {evidence.url.rpartition("/")[2] for evidence in lost if loser in evidence.quote} == {"kontakt.html"}


@pytest.fixture
def store_of(tmp_path):
    def extract(**notices):
        for name, html in notices.items():
            (tmp_path / f"{name}.example").mkdir()
            page = f'<meta charset="utf-8"><h1>Impressum</h1>{html}'
            (tmp_path / f"{name}.example" / "impressum.html").write_text(page, "utf-8")
        store = getess.Store()
        store.extract(tmp_path, workers=1)
        return store

    return extract


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("USt-IdNr.: DE 123 456 788", "VAT ID DE123456788", True),
        ("Amtsgericht Köln, HRB 12345", "Registergericht: Köln<br>HRB-Nr. 12345", True),
        ("Amtsgericht Köln, HRB 12345", "Amtsgericht Bonn, HRB 12345", False),
        ("HRB 12345", "HRB 12345", False),
        ("USt-IdNr.: DE123456788", "USt-IdNr.: DE136695976", False),
    ],
)
def test_two_sites_are_one_firm_by_vat_id_or_by_register_number_and_court(store_of, one, other, same):
    store = store_of(eins=f"{SEAT}<p>{one}</p>", zwei=f"{OTHER}<p>{other}</p>")
    pairs = sorted((row["site"], row["other_site"]) for row in store.view("same_companies"))
    assert pairs == ([("eins.example", "zwei.example"), ("zwei.example", "eins.example")] if same else [])


@pytest.fixture
def exported(store_of):
    def export(format):
        store = store_of(
            eins="""<p>Flunker &amp; Söhne GmbH<br>Große Uferstraße 3<br>01067 Dresden<br>Tel. 0351 2312510</p>
            <p>Geschäftsführer: Anna Flunker, Jörg Fabel</p>""",
            zwei=OTHER,
        )
        store.export(out := io.BytesIO(), format, view="companies", sites=["eins.example"])
        (row,) = csv.DictReader(io.StringIO(out.getvalue().decode("utf-8-sig")))
        return out.getvalue(), [row[key] for key in ("name", "postal_code", "phone", "managing_director")]

    return export


def test_the_csv_keeps_umlauts_plus_signs_leading_zeros_and_lists_in_a_spreadsheet(exported):
    raw, cells = exported("csv")
    assert raw.startswith(b"\xef\xbb\xbf")
    assert cells == ["Flunker & Söhne GmbH", "'01067", "'+493512312510", "Anna Flunker | Jörg Fabel"]


def test_the_exact_csv_changes_no_value(exported):
    raw, (name, postal_code, phones, people) = exported("csv-exact")
    assert raw.startswith(b"site,")
    assert (name, postal_code) == ("Flunker & Söhne GmbH", "01067")
    assert (json.loads(phones), json.loads(people)) == (["+493512312510"], ["Anna Flunker", "Jörg Fabel"])
