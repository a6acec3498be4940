"""What holds for every route."""

import re
import socket

import httpx
import pytest

from getess.store.embedded import EmbeddedStore
from tests.served import serving

QUERY = "/sparql?query=ASK{}"
FOREIGN = "https://fremd.example"


@pytest.fixture(scope="module")
def opened():
    options = {"allow_hosts": ("kb.example",), "allow_origins": ("https://app.example",), "is_public": True}
    with serving(EmbeddedStore(None), upload_bytes=1 << 20, **options) as running:
        yield running


def writes(served):
    paths = served.client.get("/openapi.json").json()["paths"]
    found = [(m, re.sub(r"{.*?}", "x", p)) for p in paths for m in paths[p] if m != "get" and p != "/sparql"]
    assert ("post", "/api/extract") in found
    return found


def test_every_write_of_every_router_needs_the_token(served):
    for method, path in writes(served):
        for authorization in (b"", b"Bearer wrong", "Bearer Möwe".encode(), f"Basic {served.token}".encode()):
            answer = served.client.request(
                method, f"{path}?token={served.token}", headers={"Authorization": authorization}
            )
            assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": FOREIGN},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_write_with_the_token_nor_make_it_work(served, headers):
    assert {served.writer.request(*write, headers=headers).status_code for write in writes(served)} == {403}
    assert served.client.get(QUERY, headers=headers).status_code == 403
    assert served.client.post("/sparql", data={"query": "ASK {}"}, headers=headers).status_code == 403


def test_its_own_page_may_write_and_another_may_link_to_it(served):
    for headers in ({"Origin": served.url}, {"Sec-Fetch-Site": "same-origin", "Origin": "https://proxy.example"}):
        assert served.writer.post("/api/extract/upload", headers=headers).json() == {"error": "The file is empty."}
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert served.client.get("/", headers=link).status_code == 200


def test_an_allowed_origin_may_read_and_not_write(opened):
    app = {"Origin": "https://app.example", "Sec-Fetch-Site": "cross-site"}
    preflight = {**app, "Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    for answer in (opened.client.get(QUERY, headers=app), opened.client.options("/sparql", headers=preflight)):
        assert (answer.status_code, answer.headers["Access-Control-Allow-Origin"]) == (200, "https://app.example")
    assert opened.writer.post("/api/extract", headers=app).status_code == 403
    assert opened.client.get(QUERY, headers={"Origin": FOREIGN}).status_code == 403


@pytest.mark.parametrize(
    ("host", "by_default", "when_opened"),
    [
        ("localhost:8000", 200, 200),
        ("LOCALHOST.", 200, 200),
        ("[::1]:80", 200, 200),
        ("kb.example:8000", 403, 200),
        ("192.0.2.7", 403, 200),
        ("fremd.example", 403, 403),
        ("127.0.0.1.fremd.example", 403, 403),
        ("localhost:80@fremd.example", 403, 403),
        ("", 403, 403),
    ],
)
def test_only_its_own_names_are_answered(served, opened, host, by_default, when_opened):
    statuses = [one.client.get("/", headers={"Host": host}).status_code for one in (served, opened)]
    assert statuses == [by_default, when_opened]


@pytest.mark.parametrize("path", ["/", "/static/main.js", QUERY, "/api/status", "/nothing"])
def test_no_answer_can_run_foreign_scripts_or_be_read_by_other_sites(served, path):
    headers = served.client.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Cache-Control"] == ("no-cache" if path in ("/", "/static/main.js") else "no-store")
    assert "Access-Control-Allow-Origin" not in headers


def test_only_the_pages_own_files_are_served(served):
    script = served.client.get("/static/main.js")
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert served.client.get("/static/main.js", headers={"If-None-Match": script.headers["ETag"]}).status_code == 304
    outside = served.client.get("/static/%2e%2e/app.py")
    assert outside.status_code == 404
    assert outside.json()["error"].startswith("There is no such route.")


def test_an_upload_that_is_announced_as_too_large_is_refused_unread(opened):
    with socket.create_connection(("127.0.0.1", httpx.URL(opened.url).port)) as client:
        head = f"Host: localhost\r\nAuthorization: Bearer {opened.token}\r\nContent-Length: {1 << 40}"
        client.sendall(f"POST /api/extract/upload HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert client.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize("path", ["/api/extract/upload", "/sparql"])
def test_a_body_in_chunks_has_the_same_limit(opened, path):
    chunks = (b" " * 65536 for _ in range(17))
    answer = opened.writer.post(path, content=chunks, headers={"Content-Type": "application/sparql-query"})
    assert (answer.status_code, answer.json()) == (413, {"error": "The request is larger than the limit of 1 MB."})


def test_a_wrong_parameter_or_body_is_named(served):
    assert served.client.get("/api/views/pages?limit=-1").json()["error"].startswith("limit: ")
    assert served.writer.post("/api/extract", json={"url": "a.example", "sav": 1}).json()["error"].startswith("sav: ")
    broken = served.writer.post("/api/extract", content="{", headers={"Content-Type": "application/json"})
    assert (broken.status_code, broken.json()["error"][:20]) == (400, "The body is no JSON:")


def test_openapi_describes_every_answer_and_the_token(served):
    description = served.client.get("/openapi.json").json()
    for path in ("/api/status", "/api/summary", "/api/views", "/api/views/{name}", "/api/entity", "/api/ontology"):
        answers = description["paths"][path]["get"]["responses"]
        name = answers["200"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        assert description["components"]["schemas"][name]["properties"]
        assert set(answers) == {"200", "default"}
    assert description["paths"]["/api/extract"]["post"]["security"] == [{"token": []}]
    assert "security" not in description["paths"]["/sparql"]["post"]
