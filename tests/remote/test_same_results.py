"""The example sites in a folder and in a service. Those of the service are read as on another machine."""

import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

import getess
from getess.export.write import SITE_FORMATS
from getess.store.remote.address import DEFAULT_GRAPH
from getess.store.views import find_views
from tests.remote.services import Oxigraph

ROOT = Path(__file__).resolve().parents[2]
SITES = ("www.hotel-nebelkraehe.example", "www.flunkerwerk.example", "jubjub-software.example")
OTHER = "urn:example:staging"
FOREIGN = "<urn:x:hotel> a <https://schema.org/Hotel> ; <https://schema.org/name> 'Fremd'"


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    """The service takes the union of all graphs for its default graph, as many do."""
    folder, server = tmp_path_factory.mktemp("same"), Oxigraph("--union-default-graph")
    try:
        server.update(f"INSERT DATA {{ {FOREIGN} GRAPH <urn:x:theirs> {{ {FOREIGN} }} }}")
        for name in SITES:
            shutil.copytree(ROOT / "examples" / name, folder / "pages" / name)
        options = {"as_of": "2024-05-01", "workers": 1, "domains": ["lodging", "events", ROOT / "examples/jobs"]}
        (embedded := getess.Store(folder / "kb", create=True)).extract(folder / "pages", **options)
        getess.Store(server.url, create=True, local_store=folder / "local").extract(folder / "pages", **options)
        # A store in a folder is sent by naming it as the local one.
        shutil.copytree(folder / "kb", folder / "copy")
        getess.Store(server.url, create=True, graph=OTHER, local_store=folder / "copy").hold()
        yield embedded, server.url
    finally:
        server.stop()


@pytest.fixture(params=[None, OTHER])
def both(stores, request, tmp_path):
    yield stores[0], getess.Store(stores[1], graph=request.param)
    assert not (tmp_path / "data").exists()


def exported(store, *arguments, **options):
    store.export(out := BytesIO(), *arguments, **options)
    return out.getvalue()


def test_each_format_gives_the_same_bytes(both):
    for format in SITE_FORMATS:
        here, there = (exported(store, format, sites=["www.Hotel-Nebelkraehe.example"]) for store in both)
        assert here == there and len(here) > 500, format
    here, there = (exported(store, "nquads", min_confidence=0.7) for store in both)
    assert here == there != exported(both[0], "nquads")


def test_each_view_has_the_same_rows_and_that_of_a_users_domain_is_known(both):
    for view in (*find_views(), "jobs"):
        assert both[1].view(view) == both[0].view(view), view
    assert all(map(both[1].view, ("jobs", "events", "rates", "pages")))
    narrow = {"sites": ["flunkerwerk.example"], "min_confidence": 0.6, "from_date": "2024-07-06"}
    assert both[1].view("events", **narrow) == both[0].view("events", **narrow) != []


QUERIES = [
    *re.findall(r"```sparql\n(.*?)```", (ROOT / "docs/store.md").read_text("utf-8"), re.DOTALL),
    "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }",
    "# INSERT nothing\nSELECT ?name { [] a schema:Hotel ; schema:name ?name } # the end",
    "PREFIX schema: <urn:x:> SELECT * { ?s schema:name ?name }",
    "SELECT DISTINCT ?graph { GRAPH ?graph { ?s gx:confidence ?o } }",
    "SELECT ?rule { GRAPH <https://getess.example/id/flunkerwerk.example> { ?s gx:rule ?rule } }",
    "SELECT ?rule FROM <https://getess.example/id/flunkerwerk.example> { ?s gx:rule ?rule }",
    "SELECT ?s ?p ?o { ?s ?p ?o } ORDER BY ?p ?o ?s LIMIT 100",
    "SELECT ?s (STR(?s) AS ?t) { ?s a schema:WebSite FILTER(STRSTARTS(STR(?s), 'https://getess.example/id/')) }",
    "SELECT * { ?site a schema:WebSite . graph # which\n $site { ?s gx:rule ?rule } BIND(STR(?site) AS ?t) }",
    "SELECT ?site { ?site a schema:WebSite FILTER EXISTS { GRAPH ?site { ?s rdf:predicate schema:startDate } } }",
    "SELECT DISTINCT ?g FROM NAMED <https://getess.example/id/flunkerwerk.example> { GRAPH ?g { ?s ?p ?o } }",
    "ASK { ?job a job:Missing }",
    "ASK { ?x a schema:Hotel }",
    "CONSTRUCT WHERE { ?site gx:abstract ?thing }",
    "DESCRIBE <https://getess.example/id/flunkerwerk.example>",
]


def test_queries_have_the_same_answers_and_see_no_foreign_graph(both):
    for query in QUERIES:
        here, there = (
            found if isinstance(found := store.query(query), bool) else sorted(map(str, found)) for store in both
        )
        assert here == there, query


def test_other_clients_see_the_same_facts_in_any_target(stores):
    store, query = getess.Store(stores[1]), "SELECT * FROM <%s> { ?s ?p ?o } ORDER BY ?s ?p ?o"
    assert store.query(query % OTHER) == store.query(query % DEFAULT_GRAPH) != []


def test_a_query_can_name_a_foreign_graph(both):
    assert both[1].query("SELECT ?name FROM <urn:x:theirs> { ?x schema:name ?name }") == [{"name": "Fremd"}]


@pytest.mark.parametrize("question", ["Hotels mit Sauna", "events at Flunkerwerk", "Hotels in Nirgendwo"])
def test_a_question_has_the_same_answer(both, question):
    here, there = (store.ask(question, as_of="2024-05-01", domains=["lodging", "events"]) for store in both)
    assert here == there and here.sparql


def test_an_unknown_site_is_explained(both):
    with pytest.raises(getess.GetessError, match=r'Did you mean "flunkerwerk\.example"'):
        both[1].site("flunkerwerk.exampel")


def test_a_query_on_the_command_line_loads_no_heavy_library(stores):
    script = (
        "import sys, getess.cli\n"
        "try: getess.cli.main()\n"
        "finally: print(*{'spacy', 'sklearn', 'numpy', 'rdflib', 'simplemma', 'SPARQLWrapper'} & set(sys.modules))"
    )

    def run(*arguments):
        return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True).stdout

    assert run("query", "ASK { ?x a schema:Hotel }", "--store", stores[1], "--graph", OTHER) == "true\nSPARQLWrapper\n"
    assert "SPARQLWrapper" not in run("query", "--help")
