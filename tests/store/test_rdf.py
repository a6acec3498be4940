from dataclasses import replace
from decimal import Decimal

import pytest
from pyoxigraph import BlankNode, NamedNode, parse

from getess.abstracts.model import Refusal
from getess.knowledge.domains import ONTOLOGY_FOLDER
from getess.knowledge.terms import GX
from getess.store import vocabulary
from getess.store.confidence import confident
from getess.store.nodes import clean, iri
from getess.store.to_rdf import evidence_quads, fact_quads
from tests.store.samples import firm, hotel, node, stored


@pytest.mark.parametrize("on_disk", [False, True])
def test_a_site_comes_back_as_it_was_written(on_disk, tmp_path):
    site = replace(hotel(), refused=(Refusal("https://moewe.example/leer", "the page is empty"),))
    assert stored(site, path=tmp_path if on_disk else None).site(site.name) == site


def test_values_keep_their_datatypes():
    values = ["01067", True, 12, Decimal("1E+2")]
    store = stored(firm("a.example", *((f"gx:p{number}", value) for number, value in enumerate(values))))
    rows = store.query("SELECT ?v { ?x ?p ?v FILTER (?p IN (gx:p0, gx:p1, gx:p2, gx:p3)) } ORDER BY ?p").rows
    assert [(row["v"], type(row["v"])) for row in rows] == [(value, type(value)) for value in values]


def test_a_superclass_finds_the_thing_once_and_rejected_values_are_no_facts():
    rows = stored(hotel()).query("SELECT ?name ?site { ?x a schema:Organization; schema:name ?name; gx:site ?site }")
    assert rows.rows == ({"name": "Hotel Möwe", "site": "moewe.example"},)


def test_evidence_leads_from_a_fact_to_its_characters():
    result = stored(hotel()).query("""
        SELECT ?confidence ?rule ?origin ?url ?fetched (SUBSTR(?text, ?start + 1, ?end - ?start) AS ?found) {
          ?page schema:url ?url ; prov:generatedAtTime ?fetched .
          GRAPH ?site {
            ?fact rdf:object "Doppelzimmer" ; gx:confidence ?confidence ; prov:wasDerivedFrom ?evidence .
            ?evidence oa:hasSource ?url ; gx:rule ?rule ; gx:origin ?origin ;
                      oa:hasSelector [ oa:start ?start ; oa:end ?end ] .
            ?page gx:pageText ?text
          }
        }""")
    assert [tuple(row.values()) for row in result.rows] == [
        (Decimal("0.9"), "label_then_value", "text", "https://moewe.example/", "2024-05-01T12:00:00Z", "Doppelzimmer")
    ]


def test_a_rejected_value_is_marked_in_the_evidence():
    result = stored(hotel()).query("SELECT ?v { GRAPH ?g { ?s gx:rejected true ; rdf:object ?v } }")
    assert result.rows == ({"v": "Webdesign Meier"},)


def test_the_order_of_things_and_facts_changes_no_quad():
    site = hotel()
    other = replace(site, things=tuple(replace(thing, facts=thing.facts[::-1]) for thing in site.things[::-1]))
    quads = fact_quads(site) + evidence_quads(site)
    assert set(quads) == set(fact_quads(other) + evidence_quads(other))
    assert not any(isinstance(part, BlankNode) for quad in quads for part in quad)


def test_two_sites_with_one_url_keep_their_own_page():
    first, second = firm("a.example"), firm("b.example")
    store = stored(first, replace(second, pages=first.pages))
    assert store.site("a.example").pages == store.site("b.example").pages == first.pages


def test_cleaning_keeps_offsets():
    assert clean("a\x00b\x1b\ud800\r\x9b\uffff\n😀") == "a\ufffdb\ufffd\ufffd \ufffd\ufffd\n😀"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://a.example/möwe", "https://a.example/möwe"),
        ('https://a.example/a b>"', "https://a.example/a%20b%3E%22"),
        ("https://a.example/100%", "urn:getess:invalid:https%3A%2F%2Fa.example%2F100%25"),
        ("https://a.example/\ud800", "https://a.example/%ED%A0%80"),
        ("", "urn:getess:invalid:"),
    ],
)
def test_any_url_becomes_a_valid_iri(url, expected):
    assert iri(url).value == expected


def test_a_doubtful_thing_takes_along_what_only_it_led_to():
    host = "moewe.example"
    kept = {thing.iri for thing in confident(hotel(), 0.5).things}
    assert kept == {node(host, key).iri for key in ("hotel", "address", "tv", "room", "rate")}
    assert confident(hotel(), 0.95) == replace(hotel(), things=(), abstracts=())


def test_every_minted_term_is_declared_in_the_ontology():
    minted = {term for term in vars(vocabulary).values() if isinstance(term, NamedNode) and term.value.startswith(GX)}
    assert minted == {quad.subject for quad in parse(path=ONTOLOGY_FOLDER / "core" / "evidence.ttl")}
