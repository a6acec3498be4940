"""The SPARQL 1.1 Protocol, request by request."""

import pytest
from pyoxigraph import QueryResultsFormat, RdfFormat, parse, parse_query_results

NAME = 'SELECT ?name { [] a schema:Hotel ; schema:name ?name ; gx:site "hotel-nebelkraehe.example" }'
TRIPLE = 'CONSTRUCT { <a:hotel> schema:name "Möwe" } { VALUES ?twice { 1 2 } }'
HOTEL, OTHER = "https://getess.example/id/hotel-nebelkraehe.example", "https://getess.example/id/fewo-wattwurm.example"
DIRECT = {"Content-Type": "application/sparql-query"}


def values(answer):
    assert answer.status_code == 200, answer.text
    return [cell["value"] for row in answer.json()["results"]["bindings"] for cell in row.values()]


def ask(served, query, accept="*/*", **parameters):
    return served.client.get("/sparql", params={"query": query, **parameters}, headers={"Accept": accept})


def test_get_form_and_direct_post_give_the_same_answer(served):
    query = NAME.replace("}", 'FILTER CONTAINS(?name, "ä") }')
    answers = [
        ask(served, query),
        served.client.post("/sparql", data={"query": query}),
        served.client.post("/sparql", content=query, headers=DIRECT),
        served.client.post(
            "/sparql",
            content=f"# saved on Windows\r\n{query}\r\n".encode("utf-8-sig"),
            headers={"Content-Type": 'Application/SPARQL-Query; charset="UTF-8"'},
        ),
    ]
    assert [values(answer) for answer in answers] == [["Hotel Nebelkrähe"]] * 4


@pytest.mark.parametrize(
    ("accept", "chosen"),
    [
        ("", "application/sparql-results+json"),
        ("application/sparql-results+xml", "application/sparql-results+xml"),
        ("text/csv;q=0.4, text/tab-separated-values;q=0.6, image/png", "text/tab-separated-values"),
        ("*/*, text/csv", "text/csv"),
        ("Text/*", "text/csv"),
        ("application/sparql-results+json;q=0, */*;q=0.1", "application/sparql-results+xml"),
        ("text/turtle, text/csv; charset=utf-8; q=0.2", "text/csv"),
        ("text/html, image/gif, *; q=.2, */*; q=.2", "application/sparql-results+json"),
        ("application/json", "application/json"),
    ],
)
def test_accept_chooses_the_format_of_rows(served, accept, chosen):
    answer = ask(served, NAME, accept)
    assert (answer.headers["Content-Type"].partition(";")[0], answer.headers["Vary"]) == (chosen, "Accept")
    if chosen == "text/csv":
        assert answer.text == "name\r\nHotel Nebelkrähe\r\n"
    else:
        rows = parse_query_results(answer.content, QueryResultsFormat.from_media_type(chosen))
        assert [row["name"].value for row in rows] == ["Hotel Nebelkrähe"]


@pytest.mark.parametrize(
    "accept", ["text/turtle", "application/n-triples", "application/ld+json", "application/rdf+xml"]
)
def test_triples_come_once_each_in_any_syntax(served, accept):
    answer = ask(served, TRIPLE, f"text/csv, {accept};q=0.5")
    assert answer.headers["Content-Type"].startswith(accept)
    assert [quad.object.value for quad in parse(answer.content, RdfFormat.from_media_type(accept))] == ["Möwe"]


def test_ask_and_describe_are_answered(served):
    assert ask(served, "ASK { [] a schema:Hotel }").json()["boolean"] is True
    assert "Hotel Nebelkrähe" in ask(served, "DESCRIBE ?x { ?x a schema:Hotel }").text


def test_counting_the_rows_changes_no_term(served):
    query = r'SELECT ?x { VALUES ?x { UNDEF "" " a\tb\n\"c\" "@de 1.5 "x"^^<a:type> <a:b> UNDEF } }'
    assert ask(served, query).json()["results"]["bindings"] == [
        {},
        {"x": {"type": "literal", "value": ""}},
        {"x": {"type": "literal", "value": ' a\tb\n"c" ', "xml:lang": "de"}},
        {"x": {"type": "literal", "value": "1.5", "datatype": "http://www.w3.org/2001/XMLSchema#decimal"}},
        {"x": {"type": "literal", "value": "x", "datatype": "a:type"}},
        {"x": {"type": "uri", "value": "a:b"}},
        {},
    ]


def test_a_named_format_wins_and_a_guessed_one_does_no_harm(served):
    assert ask(served, NAME, "text/html", format="tsv").text == '?name\n"Hotel Nebelkrähe"\n'
    assert ask(served, TRIPLE, "application/rdf+xml", format="xml", output="xml").text.startswith("<?xml")


def test_csv_is_exact_unless_it_is_for_a_spreadsheet(served):
    query = 'SELECT ("=1+1" AS ?x) {}'
    assert ask(served, query, "text/csv").text == "x\r\n=1+1\r\n"
    assert ask(served, query, format="spreadsheet").content == "x\r\n'=1+1\r\n".encode("utf-8-sig")


@pytest.mark.parametrize(("query", "accept"), [(NAME, "text/turtle"), (TRIPLE, "text/csv"), (NAME, "*/*;q=0")])
def test_no_acceptable_format_is_406_and_names_the_choices(served, query, accept):
    answer = ask(served, query, accept)
    assert answer.status_code == 406
    assert ("text/turtle" if query == TRIPLE else "text/csv") in answer.json()["error"]


def test_dataset_parameters_take_the_place_of_from(served):
    sites = f"SELECT DISTINCT ?site FROM <{OTHER}> {{ ?s gx:pageText [] BIND (STRBEFORE(STR(?s), '#') AS ?site) }}"
    graphs = f"SELECT ?g FROM NAMED <{OTHER}> {{ GRAPH ?g {{}} }}"
    assert values(ask(served, sites)) == values(ask(served, graphs)) == [OTHER]
    assert values(ask(served, sites, **{"default-graph-uri": HOTEL})) == [HOTEL]
    assert values(ask(served, graphs, **{"default-graph-uri": HOTEL})) == []
    assert values(ask(served, NAME, **{"named-graph-uri": HOTEL})) == []
    direct = served.client.post("/sparql", params={"named-graph-uri": HOTEL}, content=graphs, headers=DIRECT)
    form = served.client.post("/sparql", data={"query": sites, "default-graph-uri": [HOTEL, OTHER]})
    assert (values(direct), sorted(values(form))) == ([HOTEL], [OTHER, HOTEL])


@pytest.mark.parametrize(
    ("method", "url", "media_type", "body", "status", "said"),
    [
        ("GET", "?query=ASK{}&query=ASK{}", None, b"", 400, "one query"),
        ("GET", "?query=", None, b"", 400, "no query"),
        ("GET", "?default-graph-uri=a:b", None, b"", 400, "no query"),
        ("GET", "?query=ASK{}&named-graph-uri=no iri", None, b"", 400, "no absolute IRI"),
        ("GET", "?query=ASK{}%23%E4", None, b"", 400, "UTF-8"),
        ("GET", "?query=CLEAR ALL", None, b"", 400, "CLEAR is an update"),
        ("POST", "?query=ASK{}", "application/sparql-query", b"ASK {}", 400, "one query"),
        ("POST", "", "application/x-www-form-urlencoded", b"", 400, "no query"),
        ("POST", "", "application/x-www-form-urlencoded", b"update=CLEAR+ALL", 400, "read-only"),
        ("POST", "", "application/sparql-update", b"CLEAR ALL", 415, "read-only"),
        ("POST", "", "text/plain", b"ASK {}", 415, "application/sparql-query"),
        ("POST", "", None, b"ASK {}", 415, "application/sparql-query"),
        ("POST", "", "application/sparql-query; charset=UTF-16", "ASK {}".encode("utf-16"), 415, "UTF-8"),
        ("PUT", "?query=ASK{}", None, b"", 405, "Not Allowed"),
    ],
)
def test_a_wrong_request_is_told_what_is_wrong(served, method, url, media_type, body, status, said):
    headers = {"Content-Type": media_type} if media_type else {}
    answer = served.client.request(method, f"/sparql{url}", content=body, headers=headers)
    assert answer.status_code == status
    assert said in answer.json()["error"]


def test_a_syntax_error_gives_its_place(served):
    answer = ask(served, "SELECT *\n{ ?s ?p }")
    assert (answer.status_code, answer.json()["line"]) == (400, 2)
    assert f"column {answer.json()['column']}" in answer.json()["error"]


def test_neither_service_nor_a_graphs_name_reaches_the_network(served, serve):
    site = serve({})
    refused = ask(served, f"SELECT * {{ SERVICE <{site.url}> {{ ?s ?p ?o }} }}")
    assert (refused.status_code, refused.json()["error"][:18]) == (400, "SERVICE is refused")
    assert values(ask(served, "SELECT * { ?s ?p ?o }", **{"default-graph-uri": site.url})) == []
    assert site.requests == []


def test_head_gives_the_headers_alone(served):
    answer = served.client.head("/sparql", params={"query": NAME})
    assert (answer.status_code, answer.content) == (200, b"")
    assert answer.headers["Content-Length"] == str(len(ask(served, NAME).content))


def test_without_a_query_the_service_describes_itself(served):
    answer = served.client.get("/sparql", headers={"Accept": "application/rdf+xml"})
    said = {q.predicate.value.rpartition("#")[2]: q.object.value for q in parse(answer.content, RdfFormat.RDF_XML)}
    assert said["endpoint"] == f"{served.url}/sparql"
    assert said["supportedLanguage"].endswith("SPARQL11Query")
    assert served.client.get("/sparql").headers["Content-Type"].startswith("text/turtle")
