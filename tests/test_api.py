import io
import subprocess
import sys

import pytest
from rdflib import Literal

import getess
from getess.abstracts import pipeline
from getess.run import sinks

HOTEL = """<html lang="de"><title>Hotel Seeblick</title><body><h1>Hotel Seeblick</h1>
<p>Willkommen in unserem Hotel. Alle Zimmer haben WLAN.</p>
<p>Hotel Seeblick<br>Uferweg 3<br>18055 Rostock<br>Tel. 0381 123456</p></body></html>"""


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, text=None):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"<title>{name}</title><p>Willkommen</p>" if text is None else text, encoding="utf-8")

    return save


@pytest.fixture
def store(tmp_path):
    return getess.Store(tmp_path / "store", create=True)


def titles(store, site="a.example"):
    return sorted(page.title for page in store.site(site).pages)


def test_the_public_names_are_few():
    result = {"Site", "PageSummary", "Refusal", "Thing", "Fact", "Evidence", "Ref"}
    calls = {"Answer", "CrawlReport", "Extraction", "GetessError", "Report", "Store", "extract"}
    for_plugins = {"Excerpt", "Link", "Match", "Proposal"}
    assert set(getess.__all__) == calls | result | for_plugins
    assert all(getattr(getess, name).__name__ == name for name in getess.__all__)


def test_opening_a_store_loads_no_language_library():
    code = (
        "import getess, sys; getess.Store().view('pages'); print({'spacy', 'simplemma', 'rdflib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_page_becomes_a_site_and_a_graph(save):
    save("hotel.html", HOTEL)
    found = getess.extract("hotel.html", base_url="https://www.seeblick.example/", base_iri="https://data.example/id")
    [site] = found.sites
    assert (site.name, found.report.pages) == ("seeblick.example", 1)
    assert site.things and all(thing.iri.startswith("https://data.example/id/") for thing in site.things)
    assert Literal("Hotel Seeblick") in set(found.graph().objects())


def test_a_store_answers_queries_views_and_exports(save, store):
    save("seeblick.example/index.html", HOTEL)
    store.extract("seeblick.example")
    assert store.query("SELECT ?name { [] a schema:Hotel ; schema:name ?name }") == [{"name": "Hotel Seeblick"}]
    assert store.query("ASK { [] a schema:Hotel }") is True
    assert len(store.query("CONSTRUCT WHERE { ?it a schema:Hotel }")) == 1
    assert [row["city"] for row in store.view("lodgings", sites=["https://www.seeblick.example/"])] == ["Rostock"]
    store.export(out := io.BytesIO(), "ntriples")
    assert len(set(out.getvalue().splitlines())) == len(store.graph())


def test_reading_nothing_at_all_raises(save):
    with pytest.raises(getess.GetessError, match="missing: no such file"):
        getess.extract("missing")


def test_new_pages_replace_their_stored_versions_and_merge_with_the_others(save, store):
    for name in ["old/a.html", "old/b.html", "new/b.html", "new/c.html"]:
        save(name)
    store.extract("old", base_url="http://a.example/")
    store.extract("new", base_url="https://www.a.example/")
    assert titles(store) == ["new/b.html", "new/c.html", "old/a.html"]
    store.extract("new", base_url="https://www.a.example/", replace=True)
    assert titles(store) == ["new/b.html", "new/c.html"]


@pytest.mark.parametrize("replace", [False, True])
def test_a_refused_page_never_destroys_its_stored_version(save, store, replace):
    for name in ["old/a.html", "old/b.html", "new/b.html"]:
        save(name)
    save("new/a.html", "")
    store.extract("old", base_url="a.example")
    report = store.extract("new", base_url="a.example", replace=replace)
    assert titles(store) == ["new/b.html", "old/a.html"]
    assert list(map(str, report.problems)) == ["new/a.html: empty; the stored version is kept"]


def test_a_site_of_which_nothing_is_read_stays_as_it_is(save, store):
    save("old/a.html")
    save("new/b.html", "")
    store.extract("old", base_url="a.example")
    with pytest.raises(getess.GetessError, match="empty"):
        store.extract("new", base_url="a.example", replace=True)
    assert titles(store) == ["old/a.html"]


def test_a_local_source_never_overwrites_another_of_its_name(save, store):
    save("one/index.html")
    save("two/index.html")
    for source in ["one/index.html", "two/index.html"] * 2:
        store.extract(source)
    assert [titles(store, site) for site in store.site_names()] == [["one/index.html"], ["two/index.html"]]


def test_pages_that_another_writer_adds_meanwhile_are_not_lost(save, store, tmp_path, monkeypatch):
    save("ours/a.html")
    save("theirs/b.html")
    flush = sinks.StoreWriter.flush

    def let_the_other_go_first(writer):
        monkeypatch.setattr(sinks.StoreWriter, "flush", flush)
        getess.Store(tmp_path / "store").extract("theirs", base_url="a.example")
        flush(writer)

    monkeypatch.setattr(sinks.StoreWriter, "flush", let_the_other_go_first)
    store.extract("ours", base_url="a.example")
    assert titles(store) == ["ours/a.html", "theirs/b.html"]


def test_every_batch_of_sites_is_written(save, store, monkeypatch):
    monkeypatch.setattr(sinks, "BATCH_SITES", 2)
    for host in "abc":
        save(f"mirror/{host}.example/index.html")
    store.extract("mirror")
    assert store.site_names() == ["a.example", "b.example", "c.example"]


def test_an_internal_error_costs_one_site_and_names_it(save, monkeypatch):
    save("mirror/a.example/index.html")
    save("mirror/b.example/index.html")
    extract_site = pipeline.extract_site

    def fail_on_one(name, *arguments, **options):
        return {}["oops"] if name == "a.example" else extract_site(name, *arguments, **options)

    monkeypatch.setattr(pipeline, "extract_site", fail_on_one)
    report = getess.extract("mirror").report
    [problem] = report.problems
    assert (report.sites, report.refused, problem.subject) == (("b.example",), 1, "a.example")
    assert "KeyError" in problem.cause


def test_ignored_parts_are_left_out_on_their_site_only(save):
    for host in "ab":
        save(f"mirror/{host}.example/index.html", "<p>Willkommen</p><p class=tip>Tipp</p>")
    found = getess.extract("mirror", ignore=["a.example=p[class=tip]", "c.example=p"])
    assert ["Tipp" in site.pages[0].text for site in found.sites] == [False, True]
    assert [problem.subject for problem in found.report.problems] == ["c.example"]


def test_neither_workers_nor_the_order_of_sources_change_the_result(save):
    hosts = ["a.example", "b.example", "c.example"]
    for host in hosts:
        save(f"{host}/index.html", HOTEL)
        save(f"{host}/info.html")
    assert getess.extract(*hosts).sites == getess.extract(*reversed(hosts), workers=2).sites


def test_a_page_saved_as_mhtml_is_refused_with_the_remedy(tmp_path):
    head = 'From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="b"\r\n\r\n'
    (tmp_path / "seite.mhtml").write_text(
        head + "--b\r\nContent-Type: text/html\r\n\r\n<html><p>L=C3=A4ndler</p></html>"
    )
    with pytest.raises(getess.GetessError, match="is an MHTML archive"):
        getess.extract(tmp_path / "seite.mhtml")
