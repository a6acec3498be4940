"""A page that is about one thing."""

import pytest

import getess

DOMAIN = """@prefix : <https://beispiel.example/ns#> . @prefix gx: <https://getess.example/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Flat a owl:Class ; gx:occurs gx:AsRecords {} .
:rent rdfs:domain :Flat ; gx:grammar "money" ; rdfs:label "Miete"@de .
:heating rdfs:domain :Flat ; rdfs:label "Heizung"@de .
"""
PAGE = '<html lang=de><meta charset="utf-8"><h1>Gartenhaus</h1><dl><dt>Heizung<dd>Ofen<dt>Miete<dd>780 €</dl>'


@pytest.fixture(params=["", "; gx:anchor :rent"])
def flats(request, tmp_path):
    def extract(name, **options):
        (tmp_path / "flats.ttl").write_text(DOMAIN.format(request.param), "utf-8")
        (tmp_path / name).write_text(PAGE, "utf-8")
        (site,) = getess.extract(tmp_path / name, domains=[tmp_path / "flats.ttl"], workers=1, **options).sites
        return [thing for thing in site.things if "https://beispiel.example/ns#Flat" in thing.classes]

    return extract


def test_a_thing_on_the_home_page_is_known_by_its_title(flats):
    (flat,) = flats("index.html", base_url="https://beispiel.de/")
    assert flat.iri.endswith("gartenhaus")


def test_a_file_may_be_named_for_its_heading(flats):
    (flat,) = flats("gartenhaus.html")
    assert {"Gartenhaus", "Ofen", "780 EUR"} <= {str(fact.value) for fact in flat.facts}
