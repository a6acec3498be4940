"""The form for a URL or a file. The work is done in the test's process, except where that is the point."""

import json

import pytest

import getess
from getess.run import submitted
from getess.store.embedded import EmbeddedStore
from getess.web import views
from tests.fake_dns import FakeResolver
from tests.pdfs import pdf, stacked
from tests.served import serving
from tests.web import Reply, redirect

IMPRINT = "<title>Impressum</title><h1>Impressum</h1><p>Möwe GmbH<br>Kaiweg 1<br>18055 Rostock<br>Tel. 030 23125100"
CONTACT = "<title>Kontakt</title><h1>Kontakt</h1><p>Möwe GmbH<br>Kaiweg 1<br>18055 Rostock<br>Fax: 030 23125199"


@pytest.fixture
def running(tmp_path, monkeypatch):
    FakeResolver().install(monkeypatch)
    fetching = submitted.Fetching
    monkeypatch.setattr(submitted, "Fetching", lambda **options: fetching(delay=0, **options))
    with serving(EmbeddedStore(tmp_path / "kb", create=True), allow_networks=("127.0.0.1/32",)) as server:
        monkeypatch.setattr(server.service, "apart", lambda function, *arguments, **_: function(*arguments))
        yield server


def upload(running, page, **parameters):
    return running.writer.post("/api/extract/upload", content=page, params=parameters)


def fetch(running, url, **order):
    return running.writer.post("/api/extract", json={"url": url, **order})


def said(answer):
    assert answer.status_code == 200, answer.text
    [entity] = answer.json()["entities"]
    return {fact["property"]["name"]: fact["value"] for fact in entity["facts"]}


def test_a_preview_stores_nothing_and_saving_merges_with_the_site(running):
    preview = upload(running, IMPRINT, url="moewe.example/impressum")
    assert said(preview)["schema:telephone"] == "+493023125100"
    assert "Kaiweg 1" in preview.json()["pages"][0]["text"]
    assert running.service.store.site_names() == []

    upload(running, IMPRINT, url="moewe.example/impressum", save=True)
    saved = upload(running, CONTACT, url="https://moewe.example/kontakt", save=True)
    assert said(saved).keys() >= {"schema:telephone", "schema:faxNumber"}
    assert [page["title"] for page in saved.json()["pages"]] == ["Kontakt"]
    assert running.client.get("/api/views/companies").json()["rows"][0]["fax"] == ["+493023125199"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_is_read_as_it_was_saved(running, encoding):
    assert said(upload(running, IMPRINT.encode(encoding)))["schema:legalName"] == "Möwe GmbH"


def test_saving_a_page_keeps_the_iris_of_its_site(running, tmp_path):
    (page := tmp_path / "impressum.html").write_text(IMPRINT, "utf-8")
    getess.Store(tmp_path / "kb").extract(page, base_url="https://moewe.example/", base_iri="https://data.example/")
    [entity] = upload(running, CONTACT, url="moewe.example/kontakt", save=True).json()["entities"]
    assert entity["id"] == "https://data.example/moewe.example/operator/main"


def test_a_pdf_is_read(running):
    page = pdf(stacked(72, 700, "Impressum", "Seestern GmbH", "Kaiweg 1", "18055 Rostock", "Tel. 030 23125100"))
    assert said(upload(running, page, name="impressum.pdf"))["schema:legalName"] == "Seestern GmbH"


def test_two_files_of_one_name_are_two_sites_and_a_name_is_no_path(running):
    names = [
        upload(running, page, name="../x/index.html", save=True).json()["site"] for page in (IMPRINT, CONTACT, IMPRINT)
    ]
    assert (names[0], names[2], names[1][:11]) == ("index.html", "index.html", "index.html-")


@pytest.mark.parametrize(
    ("body", "cause"),
    [(b"WARC/1.1\r\n", "getess extract FILE"), (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "No page could be read")],
)
def test_what_is_no_page_is_refused(running, body, cause):
    assert cause in upload(running, body, save=True).json()["error"]
    assert running.service.store.site_names() == []


def test_a_form_is_told_how_to_send_the_file(running):
    answer = running.writer.post("/api/extract/upload", files={"file": IMPRINT.encode()})
    assert (answer.status_code, "--data-binary" in answer.json()["error"]) == (415, True)


def test_a_url_gives_its_page_or_its_whole_site(running, serve):
    site = serve({"/": '<a href="/impressum">Impressum</a>', "/impressum": IMPRINT})
    assert [page["url"] for page in fetch(running, site.url).json()["pages"]] == [site.url]
    assert said(fetch(running, site.url, whole_site=True, save=True))["schema:legalName"] == "Möwe GmbH"
    assert running.service.store.site_names() == [site.site]


def test_the_gatherers_rules_hold(running, serve):
    robots = Reply("User-agent: *\nDisallow: /closed", headers={"Content-Type": "text/plain"})
    site = serve({"/robots.txt": robots, "/shy": f'<meta name="robots" content="noindex">{IMPRINT}'})
    for path, cause in {"closed": "robots.txt forbids it", "shy": "not to index", "none": "404"}.items():
        assert cause in fetch(running, site.url + path).json()["error"]


def test_a_site_without_tls_needs_its_scheme_and_the_error_says_so(running, serve):
    address = serve({"/": IMPRINT}).url.removeprefix("http://")
    assert "begin its address with http://" in fetch(running, address).json()["error"]


@pytest.mark.parametrize("whole_site", [False, True])
def test_a_private_address_is_refused_also_behind_a_redirect_or_a_name(running, serve, monkeypatch, whole_site):
    private = serve({"/": IMPRINT}, address="127.0.0.2")
    allowed = serve({"/": redirect(private.url)})
    FakeResolver({"intranet.example": private}).install(monkeypatch)
    for url in (private.url, allowed.url, private.url.replace("127.0.0.2", "intranet.example")):
        error = fetch(running, url, whole_site=whole_site).json()["error"]
        assert "private address" in error and "start the server with --allow-network" in error
    assert private.requests == []


def test_no_url_reads_a_file(running, tmp_path):
    (page := tmp_path / "impressum.html").write_text(IMPRINT, "utf-8")
    for url in (page.as_uri(), str(page)):
        assert "is not a web address" in fetch(running, url).json()["error"]


def test_the_stores_policy_holds_for_previews_too(running, serve, tmp_path):
    store, site = getess.Store(tmp_path / "kb"), serve({"/": IMPRINT})
    store.hold(exclude=["telephone"], keep_pages="no")
    for save in (False, True):
        answer = upload(running, IMPRINT, url="moewe.example", save=save)
        assert "schema:legalName" in said(answer) and "23125100" not in json.dumps(answer.json())
    assert running.client.get("/api/page?site=moewe.example&url=https://moewe.example/").json()["text"] is None

    store.forget("moewe.example", site.site)
    assert "forgotten" in upload(running, IMPRINT, url="moewe.example").json()["error"]
    assert ("forgotten" in fetch(running, site.url).json()["error"], site.requests) == (True, [])


def test_another_process_does_the_heavy_work_and_by_default_fetches_nothing_private(served, serve, monkeypatch):
    site = serve({"/": IMPRINT})
    assert ("private address" in fetch(served, site.url).json()["error"], site.requests) == (True, [])
    sure = served.client.get("/api/views/events", params={"min_confidence": 0.8}).json()["rows"]
    expected = getess.Store(served.service.store.path).view("events", min_confidence=0.8)
    assert [row["id"] for row in sure] == [row["id"] for row in expected]
    monkeypatch.setattr(views, "_MOST_BYTES_TO_FOLD", 0)
    served.service._cache.clear()
    assert 0 < len(sure) < served.client.get("/api/views/events").json()["total"]
