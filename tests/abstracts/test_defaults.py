import io
from itertools import count

import pytest
from lxml import etree
from pyshacl import validate

import getess
from getess.abstracts.model import Defaults, Evidence
from getess.export.tuples import DTD_FILE
from getess.export.xml import SCHEMA_FILE
from getess.gather.sources import index_sources
from getess.knowledge.compile import compile_domains
from getess.knowledge.domains import find_domains
from getess.run.job import Job, run_job
from getess.run.settings import make_settings
from getess.store.embedded import EmbeddedStore, SiteUpdate
from getess.workbench.shapes import derive_shapes
from tests.conftest import Read

ROW = "https://getess.example/id/input/1"
FOOTER = "<footer>Flunkerwerk<br>Uferweg 3<br>10115 Berlin<br>Tel. 030 23125100</footer>"
HALL = {"Spielstätte": "Stadthalle", "Ort": "Ulm"}


def row(columns, path=""):
    return Defaults(path, ROW, tuple(columns.items()))


def programme(html="", footer=FOOTER, day=10):
    return (
        f"<title>Programm – Flunkerwerk</title><h1>Programm</h1><article><p>{day}.05.2024</p><h2>Nachtfalter</h2>{html}"
        f"</article><article><p>{day}.12.2024</p><h2>Winterball</h2></article>{footer}"
    )


def places(site):
    return [tuple(cells.values()) for cells in site.rows("events", "venue", "street", "city")]


@pytest.fixture
def listed(tmp_path):
    """A site, read with the defaults of some rows and put into a store."""
    folders = (tmp_path / str(number) for number in count())

    def extract(pages, *rows, domains=()):
        folder, settings = next(folders), make_settings(as_of="2024-05-01", domains=domains)
        for path, html in ({"index.html": pages} if isinstance(pages, str) else pages).items():
            file = folder / "pages" / "flunkerwerk.example" / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f'<!doctype html><meta charset="utf-8">{html}', "utf-8")
        ((name, captures),) = index_sources([folder / "pages"], folder, as_of=settings.as_of).sites.items()
        outcome = run_job(Job(name, captures, (), settings, defaults=rows))
        assert outcome.problems == ()
        EmbeddedStore(folder / "kb", create=True).write([SiteUpdate(outcome.site, ())], find_domains(domains))
        return Read(getess.Store(folder / "kb"))

    return extract


@pytest.mark.parametrize(
    ("html", "columns", "place"),
    [
        ("", HALL, ("Stadthalle", None, "Ulm")),
        ("", {"VENUE:": "Stadthalle"}, ("Stadthalle", None, None)),
        ("", {"venue": "Stadthalle", "city": "Berlin"}, ("Stadthalle", None, "Berlin")),
        ("", {"venue": "Flunkerwerk", "city": "Berlin"}, ("Flunkerwerk", "Uferweg 3", "Berlin")),
        ("", {"venue": "Flunkerwerk Studio"}, ("Flunkerwerk Studio", None, None)),
        ("", {"Ort": "Am See", "Stadt": "Ulm"}, (None, None, "Ulm")),
        ("", {"venue": "-", "town": "unbekannt", "Name": "Stadthalle"}, ("Flunkerwerk", "Uferweg 3", "Berlin")),
        ("<p>Großer Saal</p>", HALL, ("Stadthalle", None, "Ulm")),
        ("<p>Stadt: Berlin</p>", {"venue": "Stadthalle"}, ("Stadthalle", None, "Berlin")),
        ("<p>Ort: Flunkerwerk</p>", {"town": "Ulm"}, ("Flunkerwerk", None, "Ulm")),
        ("<p>Uferweg 3, 10115 Berlin</p>", {"venue": "Stadthalle"}, ("Stadthalle", "Uferweg 3", "Berlin")),
        ("<p>Ort: Stadthalle</p>", HALL, ("Stadthalle", None, "Ulm")),
        ("<p>Stadt: Ulm</p>", HALL, ("Stadthalle", None, "Ulm")),
        ("<p>Ort: Stadtkirche</p>", {"town": "Ulm"}, ("Stadtkirche", None, "Ulm")),
    ],
)
def test_a_default_fills_what_is_open_and_beats_the_operator(listed, html, columns, place):
    assert places(listed(programme(html), row(columns)))[0] == place


@pytest.mark.parametrize(
    ("html", "place"),
    [
        ("<p>Ort: Stadtkirche</p>", ("Stadtkirche", None, None)),
        ("<p>Ort: Flunkerwerk</p>", ("Flunkerwerk", "Uferweg 3", "Berlin")),
        ("<p>Stadt: Neu-Ulm</p>", (None, None, "Neu-Ulm")),
        ("<p>Ort: Stadthalle</p><p>Stadt: Bonn</p>", ("Stadthalle", None, "Bonn")),
        ("<p>Kirchplatz 1, 89073 Ulm</p>", (None, "Kirchplatz 1", "Ulm")),
    ],
)
def test_an_event_that_is_stated_to_be_elsewhere_stays_there(listed, html, place):
    assert places(listed(programme(html), row(HALL))) == [place, ("Stadthalle", None, "Ulm")]


def test_events_at_one_place_share_it_and_the_operators_is_gone(listed):
    site = listed(programme("<p>Ort: Stadthalle</p>"), row(HALL))
    assert site.column("SELECT ?name { [] a schema:Place ; schema:name ?name }") == ["Stadthalle"]
    assert site.one("companies", "name", "city") == {"name": "Flunkerwerk", "city": "Berlin"}


def test_each_row_speaks_for_its_path(listed):
    paths = ["index.html", "köln/index.html", "ulm/index.html", "ulm/keller/index.html"]
    pages = {path: programme(footer="", day=10 + number) for number, path in enumerate(paths)}
    rows = [
        row({"venue": "Zelt"}),
        row({"town": "Köln"}, "/k%C3%B6ln/"),
        row({"venue": "Keller"}, "/ulm/keller/"),
        row({"town": "Ulm"}, "/ulm/"),
    ]
    assert places(listed(pages, *rows))[:4] == [
        ("Zelt", None, None),
        ("Zelt", None, "Köln"),
        ("Zelt", None, "Ulm"),
        ("Keller", None, "Ulm"),
    ]


def test_rows_that_contradict_each_other_give_nothing_and_say_so(listed):
    site = listed(programme(), row(HALL), row({"town": "Bonn"}))
    assert set(places(site)) == {("Flunkerwerk", "Uferweg 3", "Berlin")}
    assert {seen.quote for seen in site.site.dropped if "different defaults" in seen.note} == {*HALL.values(), "Bonn"}


def test_a_default_is_recorded_as_the_users_in_every_format(listed):
    site = listed(programme(), row({"Spielstätte": " Stadt\x00halle\n<b>", "Ort": "Ulm"}))
    event = next(thing for thing in site.site.things if thing.classes[0].endswith("/Event"))
    note = 'the user\'s default, from the column "Spielstätte"'
    (location,) = [fact for fact in event.facts if fact.property.endswith("/location")]
    assert location.evidence == (Evidence(ROW, "column", "Stadthalle <b>", "user", 0.9, note=note),)
    assert [fact.value for fact in event.rejected] == ["Flunkerwerk"]

    def exported(format):
        site.store.export(out := io.BytesIO(), format)
        return out.getvalue()

    etree.XMLSchema(file=str(SCHEMA_FILE)).assertValid(etree.fromstring(exported("xml")))
    etree.DTD(str(DTD_FILE)).assertValid(etree.fromstring(exported("tuples")))
    assert all(b"the user's default" in exported(format) for format in ("text", "xml", "tuples"))
    assert validate(site.store.graph(), shacl_graph=derive_shapes(compile_domains(find_domains())))[0]


HIRE = """:Hire rdfs:subClassOf schema:LocalBusiness ; skos:prefLabel "Bootsverleih"@de ; gx:occurs gx:OncePerSite ;
    gx:threshold 1 ; gx:cue [ gx:labelsOf :Hire ] .
:boats rdfs:domain :Hire ; gx:indicator "Boote"@de ; gx:grammar "whole_number" ; owl:equivalentProperty :fleet .
"""


def test_any_domain_can_name_columns_and_their_cells_are_read_as_values(listed, domain):
    turtle = """:Hire gx:column [ gx:header "Boote" ; gx:fills :boats ],
        [ gx:header "Fax" ; gx:fills schema:faxNumber ],
        [ gx:header "Tel" ; gx:fills schema:telephone ], [ gx:header "Mail" ; gx:fills schema:email ] ."""
    page = "<title>Bootsverleih Plitsch</title><p>Am Steg 1, 12345 Fabelhausen, Tel. 030 23125400</p>"
    cells = {"Boote": "12", "Fax": "030 23125-401", "Tel": "030 23125999", "Mail": "keine"}
    site = listed(page, row(cells), domains=[domain(HIRE + turtle)])
    assert site.query(
        "PREFIX : <https://beispiel.example/ns#> SELECT ?boats ?fax ?phone"
        "{ [] :boats ?boats ; :fleet ?boats ; schema:faxNumber ?fax ; schema:telephone ?phone }"
    ) == [{"boats": 12, "fax": "+493023125401", "phone": "+493023125400"}]
    assert [(seen.quote, seen.note.endswith("is no email")) for seen in site.site.dropped] == [("keine", True)]


@pytest.mark.parametrize(
    ("turtle", "message"),
    [
        (':Hire gx:column [ gx:header "Boote" ] .', "lacks gx:header or gx:fills"),
        (':Hire gx:column [ gx:header "Boote" ; gx:fills :boots ] .', "no property of"),
        (':Hire gx:column [ gx:header "Ort" ; gx:fills schema:address ] .', "ends at schema:address"),
        (':Hire gx:column [ gx:header "Ort" ; gx:fills (:boats schema:name) ] .', "after a plain value"),
        ('schema:PostalAddress gx:column [ gx:header "PLZ" ; gx:fills schema:postalCode ] .', "no subject"),
    ],
)
def test_a_column_that_can_fill_nothing_is_a_mistake(domain, turtle, message):
    (mistake,) = compile_domains(find_domains([domain(HIRE + turtle)])).mistakes
    assert (message in mistake.message, mistake.position.line) == (True, 4)
