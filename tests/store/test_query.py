import os
import re
import signal
import socket
import subprocess
import threading
from decimal import Decimal
from pathlib import Path

import pytest

from getess.store import process
from getess.store.errors import QueryError
from getess.store.query import Table
from tests.store.samples import hotel, stored

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def store():
    return stored(hotel())


def test_select_gives_python_values_and_none_for_what_is_unbound(store):
    result = store.query(
        "SELECT ?price ?nothing (1.5e0 AS ?x) (1e0 / 0 AS ?y) { ?r a lodging:Rate; schema:maxPrice ?price }"
    )
    row = {"price": Decimal("95.5"), "nothing": None, "x": 1.5, "y": "INF"}
    assert result == Table(("price", "nothing", "x", "y"), (row,))


def test_ask_construct_and_describe(store):
    assert store.query("ASK { ?x a schema:Hotel }") is True
    [triple] = store.query("CONSTRUCT { ?x rdfs:label ?n } { ?x a schema:Hotel; schema:name ?n }").triples
    assert triple.object.value == "Hotel Möwe"
    assert "Dresden" in {triple.object.value for triple in store.query("DESCRIBE ?a { ?x schema:address ?a }").triples}


def test_a_query_can_redeclare_a_prefix(store):
    assert store.query("PREFIX schema: <http://other.example/> ASK { ?x a schema:Hotel }") is False


def test_a_syntax_error_shows_its_place(store):
    with pytest.raises(QueryError, match=r"line 2, column 9: .*\n   \?s \?p }\n {10}\^"):
        store.query("SELECT * {\n ?s ?p }")


@pytest.mark.parametrize(
    ("sparql", "cause"),
    [
        ("SELEC ?s { ?s ?p ?o }", "needs SELECT"),
        ("SELECT * { ?s ?p '}'", '"{" is not'),
        ("ASK { FILTER (1 }", '"[(]" is not'),
    ],
)
def test_a_common_slip_is_named(store, sparql, cause):
    with pytest.raises(QueryError, match=cause):
        store.query(sparql)


def test_an_unknown_prefix_is_named(store):
    with pytest.raises(QueryError, match=r'prefix "shema:" is not declared.*schema'):
        store.query("SELECT * { ?s shema:name 'a:b' }")


@pytest.mark.parametrize(
    "update", ["DELETE WHERE { ?s ?p ?o }", "PREFIX a: <a:> insert data { a:a a:a 1 }", "DROP ALL"]
)
def test_updates_are_refused(store, update):
    with pytest.raises(QueryError, match="is an update"):
        store.query(update)
    assert store.site("moewe.example") == hotel()


@pytest.fixture
def server():
    """The URL of a local socket that hangs up on everyone, and the list of those who called."""
    callers = []

    def serve():
        while (connection := listener.accept()[0]) and connection.recv(4) != b"stop":
            callers.append(connection)
            connection.close()
        connection.close()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=serve)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/", callers
        with socket.create_connection(listener.getsockname()) as last:
            last.sendall(b"stop")
        thread.join()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("ASK { SERVICE <URL> { ?s ?p ?o } }", "SERVICE is refused"),
        ("SELECT * { ?s ?p ?o.service silent<URL>{} }", "SERVICE is refused"),
        ("SELECT * { ?s ?p ?o FILTER EXISTS { SeRvIcE <URL> {} } }", "SERVICE is refused"),
        ("PREFIX : <URL> ASK { SERVICE:x {} }", "Syntax error"),
        ("ASK { \\u0053ERVICE <URL> {} }", "Syntax error"),
        ("LOAD <URL>", "is an update"),
    ],
)
def test_no_query_reaches_the_network(store, server, query, message):
    url, callers = server
    with pytest.raises(QueryError, match=message):
        store.query(query.replace("URL", url))
    assert not callers


def test_from_names_a_graph_and_fetches_nothing(store, server):
    url, callers = server
    assert store.query(f"ASK FROM <{url}> {{ ?s ?p ?o }}") is False
    assert not callers


def test_the_word_service_is_fine_anywhere_else(store):
    query = 'SELECT ?service { BIND ("room SERVICE <x> {}" AS ?service) OPTIONAL { ?x a schema:Service } } # SERVICE'
    assert store.query(query).rows == ({"service": "room SERVICE <x> {}"},)


def test_ctrl_c_ends_a_runaway_query(store, monkeypatch):
    children = []

    class Interrupted(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            children.append(self)
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()

    process.end_kept()
    monkeypatch.setattr(subprocess, "Popen", Interrupted)
    # A test run in the background inherits a SIGINT that is ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            store.query(f"SELECT (COUNT(*) AS ?n) {{ {' '.join(f'?s{n} ?p{n} ?o{n} .' for n in range(8))} }}")
    finally:
        signal.signal(signal.SIGINT, previous)
    assert children[0].wait() == -signal.SIGKILL


def test_queries_share_a_process_which_is_replaced_when_it_dies(store):
    store.query("ASK {}")
    child = process._kept[os.getpid()]
    assert store.query("ASK {}") is True and process._kept[os.getpid()] is child
    child.kill()
    child.wait()
    assert store.query("ASK {}") is True


def test_a_query_that_crashes_the_parser_costs_only_itself(store):
    with pytest.raises(QueryError):
        store.query("ASK " + "{" * 100_000 + "}" * 100_000)
    assert store.query("ASK {}") is True


@pytest.mark.parametrize("page", ["store.md", "formats.md"])
def test_the_queries_in_the_docs_find_something(store, page):
    query, *_ = re.findall(r"```sparql\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert "+493511234" in [row["phone"] for row in store.query(query).rows]
