"""PDF and XML documents, from the source to their facts."""

import io
import sys
from datetime import UTC, datetime

import pytest

import getess
from getess.gather.page import Page
from getess.gather.sources import index_sources
from getess.store.archive import write_archive
from tests.conftest import Read
from tests.pdfs import Text, pdf, rows, stacked

FEED = """<?xml version="1.0"?><rss><channel><title>Programm</title>
<item><title>Nachtfalter</title><pubDate>Mon, 01 Apr 2024 10:00:00 +0200</pubDate>
  <description>&lt;p&gt;Fr, 05.07.2024, 20 Uhr&lt;/p&gt;&lt;p&gt;Eintritt 12 €&lt;/p&gt;</description></item>
<item><title>Trio Lumen</title>
  <description><![CDATA[<p>Sa, 13.07.2024, 19:30 Uhr<p>Eintritt 15 €]]></description></item>
</channel></rss>""".encode()
EXPORT = b"""<events><event><title>Nachtfalter</title><date>2024-07-05</date><time>20:00</time></event>
<event><title>Trio Lumen</title><date>2024-07-13</date><time>19:30</time></event></events>"""
PROGRAMME = pdf(
    [
        Text(50, 50, "Programm", 18),
        *rows(80, (50, 150, 250), ("05.07.2024", "20 Uhr", "Nachtfalter"), ("13.07.2024", "19:30 Uhr", "Trio Lumen")),
    ]
)
OWN = "Flunker GmbH", "Lindenweg 12", "79098 Freiburg", "Telefon: 0761 123456"
OTHER = "Zulieferer AG", "Seestraße 3", "10115 Berlin", "Telefon: 030 7654321", "USt-IdNr.: DE136695976"
HOME = f"<!doctype html><meta charset=utf-8><title>Flunker</title><h1>Willkommen</h1><p>{'<br>'.join(OWN)}</p>".encode()
MIXED = {
    "index.html": ("text/html", HOME),
    "download": ("application/octet-stream", PROGRAMME),
    "feed/index.html": ("application/rss+xml", FEED),
    "termine.xml": ("text/xml", EXPORT),
    "comments/feed/index.html": ("application/rss+xml", FEED),
    "beitrag/feed": ("application/rss+xml", FEED.replace(b"<pubDate>", b"<link>/beitrag#comment-4</link><pubDate>")),
    "sitemap.xml": ("application/xml", b'<?xml version="1.0"?><!-- x --><urlset><url><loc>/</loc></url></urlset>'),
    "logo": ("image/svg+xml", b'<?xml version="1.0"?><svg><text>Logo</text></svg>'),
    "browserconfig.xml": ("application/xml", b"<browserconfig><tile>x</tile></browserconfig>"),
    "setup.exe": ("application/octet-stream", b"MZ\x90\x00"),
}


def letter(heading, *lines):
    return pdf([Text(50, 50, heading, 18), *stacked(50, 80, *lines)])


@pytest.fixture
def site(tmp_path):
    def save(files):
        for name, body in files.items():
            (path := tmp_path / "flunker.example" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(body)
        return tmp_path / "flunker.example"

    return save


def extract(source, store=None):
    store = store or getess.Store()
    store.extract(source, as_of="2024-05-01", workers=1)
    return Read(store)


def test_a_legal_notice_gives_its_facts_and_their_characters(site):
    read = extract(site({"a.pdf": letter("Impressum", *OWN, "Geschäftsführer: Erika Beispiel")}) / "a.pdf")
    assert read.one("companies", "name", "street", "phone", "managing_director") == {
        **{"name": "Flunker GmbH", "street": "Lindenweg 12"},
        **{"phone": ["+49761123456"], "managing_director": ["Erika Beispiel"]},
    }
    evidence = [one for thing in read.site.things for fact in thing.facts for one in fact.evidence if one.end]
    assert evidence
    assert all(read.site.pages[0].text[one.start : one.end] == one.quote for one in evidence)


def test_a_price_list_gives_the_rates_of_the_sites_lodging(site):
    table = ("Zimmer", "Nebensaison", "Hauptsaison"), ("Einzelzimmer", "55 €", "65 €"), ("Doppelzimmer", "85 €", "99 €")
    prices = pdf([Text(50, 50, "Preise pro Nacht", 18), *rows(80, (50, 200, 300), *table), Text(50, 200, "Mit Sauna.")])
    home = HOME.replace(b"Flunker GmbH", b"Flunker").replace(b"Flunker", b"Hotel Flunker") + b"<p>Zimmer mit WLAN</p>"
    read = extract(site({"index.html": home, "preise.pdf": prices}))
    assert sorted(tuple(row.values()) for row in read.rows("rates", "amount", "room", "season")) == [
        *((55, "Einzelzimmer", "Nebensaison"), (65, "Einzelzimmer", "Hauptsaison")),
        *((85, "Doppelzimmer", "Nebensaison"), (99, "Doppelzimmer", "Hauptsaison")),
    ]
    assert {"sauna", "wifi"} <= set(read.one("lodgings")["amenities"])


@pytest.mark.parametrize("body", [PROGRAMME, FEED, EXPORT], ids=["pdf", "feed", "export"])
def test_a_programme_on_standard_input_gives_its_events(body, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(body)))
    assert extract("-").rows("events", "title", "date", "time") == [
        {"title": "Nachtfalter", "date": "2024-07-05", "time": "20:00"},
        {"title": "Trio Lumen", "date": "2024-07-13", "time": "19:30"},
    ]


def test_folders_and_archives_yield_content_and_skip_plumbing(site, tmp_path):
    with (archive := tmp_path / "crawl.warc.gz").open("wb") as out:
        now = datetime.now(UTC)
        write_archive((Page("", f"https://flunker.example/{n}", body, now, t) for n, (t, body) in MIXED.items()), out)
    for source in archive, site({name: body for name, (_, body) in MIXED.items()}):
        index = index_sources([source], tmp_path)
        names = [capture.url.split("/", 3)[3] for capture in index.sites["flunker.example"]]
        assert (names, index.problems) == (["download", "feed/index.html", "index.html", "termine.xml"], ())


def test_unrelated_and_old_documents_do_not_outvote_a_page(site):
    alone = extract(site({"index.html": HOME})).one("companies")
    old = letter("Kontakt und Anfahrt zu unserem Werk", "Flunker GmbH", "Altweg 1", "79100 Freiburg", OWN[-1])
    documents = {
        f"{name}{n}.pdf": body for n in range(3) for name, body in (("a", letter("Daten", *OTHER)), ("b", old))
    }
    assert extract(site(documents)).one("companies") == alone


def test_anothers_legal_notice_does_not_replace_the_sites_own(site):
    files = {"index.html": HOME, "impressum.html": HOME, "partner/impressum.pdf": letter("Impressum", *OTHER)}
    assert extract(site(files)).one("companies", "name", "vat_id") == {"name": "Flunker GmbH", "vat_id": None}


def test_a_stored_legal_notice_that_exists_only_as_a_pdf_names_the_operator(site, tmp_path):
    store, folder = getess.Store(tmp_path / "kb", create=True), site({"impressum.pdf": letter("Impressum", *OTHER)})
    extract(folder, store)
    (folder / "impressum.pdf").unlink()
    read = extract(site({"index.html": b"<title>Flunker</title><p>Willkommen</p>"}), store)
    assert read.one("companies", "name", "vat_id") == {"name": "Zulieferer AG", "vat_id": "DE136695976"}
