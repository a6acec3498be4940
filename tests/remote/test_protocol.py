import json
import threading
from base64 import b64encode

import pytest

import getess
from getess import GetessError
from getess.store.remote import client
from getess.store.remote.address import locate
from tests.remote.services import Oxigraph, Proxy
from tests.store.samples import hotel
from tests.web import Reply, redirect

SECRET = "s3crét:word"
SELECT, CONSTRUCT = "SELECT ?marker { ?marker ?p ?o }", "CONSTRUCT WHERE { ?marker ?p ?o }"
TEXT = {"Content-Type": "text/plain"}


@pytest.fixture
def store(proxy, write):
    write(proxy.url, hotel())
    store = getess.Store(proxy.url)
    proxy.calls.clear()
    return store


@pytest.fixture
def logged_in(monkeypatch):
    monkeypatch.setenv("GETESS_STORE_USER", "ute")
    monkeypatch.setenv("GETESS_STORE_PASSWORD", SECRET)
    return "Basic " + b64encode(f"ute:{SECRET}".encode()).decode()


@pytest.mark.parametrize(
    ("url", "update_url"),
    [
        ("http://db.example:7878/query", "http://db.example:7878/update"),
        ("HTTP://db.example/kb/query?key=1", "http://db.example/kb/update?key=1"),
        ("https://db.example/repositories/kb", "https://db.example/repositories/kb/statements"),
        ("http://db.example/sparql", "http://db.example/sparql"),
    ],
)
def test_the_update_url_follows_from_the_usual_layouts(url, update_url):
    assert locate(url).update_url == update_url


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--store", "http://ute:s3cret@HERE/query"], "Set GETESS_STORE_USER"),
        (["--store", "http://HERE/s3cret@HERE/query"], "Set GETESS_STORE_USER"),
        (["--store", "http://HERE/query", "--update-url", "http://ute:s3cret@HERE/"], "The update URL has"),
        (["--store", "http://HERE:s3cret/query"], "is not valid"),
        (["--store", "http:/HERE/query"], "is not valid"),
        (["--store", "ftp://ute:s3cret@HERE/"], "not ftp"),
        (["--store", "http://HERE/query", "--graph", "my graph"], "is no IRI"),
        (["--store", "kb", "--graph", "urn:x:g"], "need a store that is the URL of a service"),
    ],
)
def test_a_wrong_address_is_refused_without_repeating_a_secret(command, proxy, options, message):
    run = command("export", *(option.replace("HERE", proxy.site) for option in options))
    assert (run.status, proxy.calls) == (2, []) and message in run.err[-1] and "s3cret" not in str(run.err)


def test_the_update_url_and_graph_come_from_the_environment_too(proxy, write, monkeypatch, tmp_path):
    monkeypatch.setenv("GETESS_UPDATE_URL", f"http://{proxy.site}/change?key=1")
    monkeypatch.setenv("GETESS_GRAPH", "urn:x:g")
    proxy.meddle = lambda call: proxy.forward(call, "/update" if call.path == "/change?key=1" else "/query")
    write(proxy.url, hotel())
    assert {call.path for call in proxy.calls if call.is_update} == {"/change?key=1"}
    assert "urn:x:g" in {quad[3] for quad in proxy.service.quads()}
    assert getess.Store(tmp_path / "here").site_names() == ["moewe.example"]


def test_credentials_come_from_the_environment_and_stay_out_of_files(proxy, write, logged_in, monkeypatch, tmp_path):
    wanted = logged_in
    proxy.meddle = lambda call: proxy.forward(call) if call.headers["Authorization"] == wanted else Reply("", 401)
    write(proxy.url, hotel())
    assert not any(b"s3cr" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    wanted = "Bearer t0ken"
    with pytest.raises(GetessError, match="refuses the credentials"):
        getess.Store(proxy.url)
    monkeypatch.delenv("GETESS_STORE_PASSWORD")
    with pytest.raises(GetessError, match="Set both"):
        getess.Store(proxy.url)
    monkeypatch.delenv("GETESS_STORE_USER")
    with pytest.raises(GetessError, match="needs credentials: set GETESS_STORE_USER"):
        getess.Store(proxy.url)
    monkeypatch.setenv("GETESS_STORE_TOKEN", "t0\nken")
    with pytest.raises(GetessError, match=r"^GETESS_STORE_TOKEN has a character that HTTP cannot send\.$"):
        getess.Store(proxy.url)
    monkeypatch.setenv("GETESS_STORE_TOKEN", "t0ken\n")
    assert getess.Store(proxy.url).site_names() == ["moewe.example"]


def test_a_digest_challenge_is_answered_and_an_unknown_one_is_a_plain_refusal(store, proxy, logged_in, monkeypatch):
    monkeypatch.setenv("GETESS_STORE_PASSWORD", "ascii-only")

    def challenge(call):
        if (given := call.headers["Authorization"] or "").startswith('Digest username="ute"'):
            return proxy.forward(call)
        return Reply("", 401, {} if given else {"WWW-Authenticate": scheme})

    proxy.meddle, scheme = challenge, 'Digest realm="SPARQL", nonce="1", qop="auth"'
    assert getess.Store(proxy.url).site_names() == ["moewe.example"]
    scheme = "Bearer"
    with pytest.raises(GetessError, match="refuses the credentials"):
        getess.Store(proxy.url)


def test_no_message_has_a_secret(proxy, logged_in):
    proxy.meddle = lambda call: Reply(f"Bad: {call.headers['Authorization']} {SECRET} \x1b[2J", 400, TEXT)
    with pytest.raises(GetessError) as error:
        getess.Store(proxy.url + "?key=s3cr")
    assert str(error.value).startswith(f"The service {proxy.url} answered a query with 400. Bad: Basic … … ")
    assert "\x1b" not in str(error.value) and error.value.__cause__ is None


@pytest.mark.parametrize("status", [301, 302, 307])
def test_no_redirect_is_followed(proxy, service, logged_in, status):
    other = Proxy(service)
    try:
        proxy.meddle = lambda call: redirect(other.url, status)
        with pytest.raises(GetessError, match=f"a redirect to {other.url}. None is followed"):
            getess.Store(proxy.url)
        assert other.requests == []
    finally:
        other.stop()


@pytest.mark.parametrize("failure", [None, Reply("", 429), Reply("", 500), Reply("", 503)])
def test_passing_faults_are_tried_again_with_growing_pauses(store, proxy, monkeypatch, failure):
    monkeypatch.setattr(client, "PAUSES", (0.5, 1, 2))
    monkeypatch.setattr(client, "sleep", (pauses := []).append)
    proxy.meddle = lambda call: failure if len(proxy.calls) < 3 else proxy.forward(call)
    assert (store.site_names(), pauses) == (["moewe.example"], [0.5, 1])
    proxy.meddle = lambda call: failure
    with pytest.raises(GetessError, match=f"with {failure.status}" if failure else "cannot be reached"):
        store.site_names()
    assert pauses[2:] == [0.5, 1, 2]


def test_a_service_may_ask_for_a_longer_pause(store, proxy, monkeypatch):
    monkeypatch.setattr(client, "sleep", (pauses := []).append)
    replies = [Reply("", 429, {"Retry-After": "86400"}), Reply("", 503, {"Retry-After": "7"})]
    proxy.meddle = lambda call: replies.pop() if replies else proxy.forward(call)
    assert (store.site_names(), pauses) == (["moewe.example"], [7, 60])


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply("", 401), "needs credentials"),
        (Reply("", 403), "needs credentials"),
        (Reply("", 404), "404. Give the URL of its SPARQL endpoint"),
        (Reply("<h1>Welcome"), "answered a query with a web page"),
        (Reply("?a\n", headers={"Content-Type": "text/csv"}), "answered a query with text/csv"),
        (Reply('{"ok": 1}', headers={"Content-Type": "application/json"}), "cut off or damaged"),
    ],
)
def test_lasting_faults_are_named_at_once(store, proxy, reply, message):
    proxy.meddle = lambda call: reply
    with pytest.raises(GetessError, match=message):
        store.site_names()
    assert len(proxy.calls) == 1


def test_a_read_only_service_says_so(write, tmp_path):
    Oxigraph("--location", tmp_path / "db").stop()
    server = Oxigraph("--location", tmp_path / "db", command="serve-read-only")
    try:
        with pytest.raises(GetessError, match="read-only"):
            write(server.url, hotel())
    finally:
        server.stop()


def test_a_silent_service_is_given_up(store, proxy, monkeypatch):
    monkeypatch.setenv("GETESS_STORE_TIMEOUT", "1")
    done = threading.Event()
    proxy.meddle = lambda call: done.wait() and None
    try:
        with pytest.raises(GetessError, match="was silent for 1 s"):
            getess.Store(proxy.url)
    finally:
        done.set()


def cutting(proxy, how, *, only_lines=False):
    def meddle(call):
        if only_lines and "CONSTRUCT" in call.text:
            call.headers.replace_header("Accept", "application/n-triples")
        reply = proxy.forward(call)
        if "?marker" not in call.text and "?fact" not in call.text:
            return reply
        whole, kind = reply.body, f"Content-Type: {reply.headers['Content-Type']}"
        part = whole[: whole.rfind(b"\n", 0, len(whole) // 2) + 1 or len(whole) // 2]
        head, body = {
            "short": (f"{kind}\r\nContent-Length: {len(whole)}", part),
            "chunks": (f"{kind}\r\nTransfer-Encoding: chunked", b"%x\r\n%s\r\n" % (len(part), part)),
            "close": (kind, part),
            "whole": (kind, whole),
        }[how]
        return call.write(head, body)

    return meddle


@pytest.mark.parametrize("how", ["short", "chunks", "close"])
def test_a_cut_off_reply_is_an_error(store, proxy, how):
    for only_lines in (False, True):
        proxy.meddle = cutting(proxy, how, only_lines=only_lines)
        for read in (lambda: store.query(SELECT), lambda: store.query(CONSTRUCT), lambda: store.site("moewe.example")):
            with pytest.raises(GetessError, match="is cut off"):
                read()


def test_a_whole_reply_without_a_length_is_taken(store, proxy):
    expected = store.query(SELECT), set(store.query(CONSTRUCT))
    proxy.meddle = cutting(proxy, "whole")
    assert (store.query(SELECT), set(store.query(CONSTRUCT))) == expected


def test_a_limit_of_rows_is_an_error_whether_or_not_the_service_admits_it(store, proxy):
    def limit(call):
        found = json.loads((reply := proxy.forward(call)).body)
        del found["results"]["bindings"][100:]
        return Reply(json.dumps(found), headers=reply.headers)

    proxy.meddle = limit
    pairs = "SELECT ?a ?b { ?a ?p ?o . ?b ?q ?r }"
    assert len(store.query(pairs + " LIMIT 100")) == 100
    for read in (lambda: store.query(pairs), lambda: store.site("moewe.example")):
        with pytest.raises(GetessError, match="cut off at the service's limit"):
            read()
    proxy.meddle = lambda call: Reply(
        (reply := proxy.forward(call)).body, 200, reply.headers | {"X-SQL-State": "S1TAT"}
    )
    with pytest.raises(GetessError, match="cut off at the service's limit"):
        store.query(SELECT)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("DROP ALL", "is an update"),
        ("SELECT * { SERVICE <urn:x:nowhere> { ?s ?p ?o } }", "SERVICE is refused"),
        ("SELECT * {\n ?s nope:p ?o }", 'line 2.*the prefix "nope:" is not declared'),
        ("SELECT (<urn:x:f>(1) AS ?x) {}", "The query failed: The service .* answered a query with"),
    ],
)
def test_a_query_is_checked_as_for_a_folder(store, query, message):
    with pytest.raises(GetessError, match=message):
        store.query(query)


def test_a_view_runs_on_the_service_unless_that_fails_a_test_query(store, proxy, caplog):
    def faulty(call):
        found = json.loads((reply := proxy.forward(call)).body)
        if "OPTIONAL" in call.text:
            found["results"]["bindings"] = [{}]
        return Reply(json.dumps(found), headers=reply.headers)

    rows = store.view("lodgings")
    assert rows and not any("?fact" in call.text for call in proxy.calls) and not caplog.text
    proxy.meddle = faulty
    assert store.view("lodgings") == rows and "answers a test query wrongly" in caplog.text
