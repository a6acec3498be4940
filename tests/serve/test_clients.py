"""The libraries with which people query an endpoint, as they come."""

import pytest
import SPARQLWrapper as sw
from rdflib import RDF, Dataset, Graph, Literal, Namespace, URIRef
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed

SCHEMA = Namespace("https://schema.org/")
SITE = URIRef("https://getess.example/id/hotel-nebelkraehe.example")
HOTEL = URIRef(f"{SITE}/lodging-business/main")
NAME = f"SELECT ?name {{ <{HOTEL}> schema:name ?name }}"

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::DeprecationWarning")


@pytest.fixture
def endpoint(served, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    return f"{served.url}/sparql"


def wrapped(endpoint, query, format, method=sw.GET, encoding=sw.URLENCODED):
    wrapper = sw.SPARQLWrapper(endpoint, returnFormat=format)
    wrapper.setMethod(method)
    wrapper.setRequestMethod(encoding)
    wrapper.setQuery(query)
    return wrapper.queryAndConvert()


@pytest.mark.parametrize("way", [(sw.GET, sw.URLENCODED), (sw.POST, sw.URLENCODED), (sw.POST, sw.POSTDIRECTLY)])
def test_sparqlwrapper_reads_rows_in_each_format(endpoint, way):
    assert wrapped(endpoint, NAME, sw.JSON, *way)["results"]["bindings"][0]["name"]["value"] == "Hotel Nebelkrähe"
    assert (
        wrapped(endpoint, NAME, sw.XML, *way).getElementsByTagName("literal")[0].firstChild.data == "Hotel Nebelkrähe"
    )
    assert wrapped(endpoint, NAME, sw.CSV, *way).decode().split("\r\n")[1] == "Hotel Nebelkrähe"
    assert wrapped(endpoint, NAME, sw.TSV, *way).decode().split("\n")[1] == '"Hotel Nebelkrähe"'
    assert wrapped(endpoint, "ASK { [] a schema:Hotel }", sw.JSON, *way)["boolean"] is True


@pytest.mark.parametrize("format", [sw.XML, sw.RDFXML, sw.TURTLE, sw.N3, sw.JSONLD])
def test_sparqlwrapper_reads_graphs(endpoint, format):
    answer = wrapped(endpoint, f"DESCRIBE <{HOTEL}>", format)
    graph = Graph().parse(data=answer, format="n3") if isinstance(answer, bytes) else answer
    assert graph.value(HOTEL, SCHEMA.name) == Literal("Hotel Nebelkrähe")


def test_sparqlwrapper_shows_why_a_query_is_refused(endpoint):
    with pytest.raises(QueryBadFormed, match="is not declared"):
        wrapped(endpoint, "SELECT * { ?x shema:name ?name }", sw.JSON)


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
@pytest.mark.parametrize("format", ["xml", "json"])
def test_rdflib_walks_the_store_as_a_graph(endpoint, method, format):
    graph = Graph(SPARQLStore(endpoint, method=method, returnFormat=format, context_aware=False))
    assert HOTEL in graph.subjects(RDF.type, SCHEMA.Hotel)
    assert (HOTEL, SCHEMA.name, Literal("Hotel Nebelkrähe")) in graph
    assert [str(row.name) for row in graph.query(NAME)] == ["Hotel Nebelkrähe"]
    assert len(graph) > 1000


def test_rdflib_reads_a_sites_evidence_as_a_named_graph(endpoint):
    store = SPARQLStore(endpoint)
    assert SITE in set(store.contexts())
    assert SCHEMA.telephone in Graph(store, SITE).objects(None, RDF.predicate)
    assert len(Dataset(store).query(f"CONSTRUCT WHERE {{ <{HOTEL}> schema:name ?name }}").graph) == 1
