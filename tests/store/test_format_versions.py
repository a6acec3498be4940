"""Stores that earlier code wrote from invented pages, each with what that code read from it; and one of the future.

release-0.1.0.tar.xz has format 1. format-2.tar.xz has a crawled site with a correction, a rated page, a tree of topics,
an exclusion and a forgotten site. Neither is ever made anew.
"""

import json
import tarfile
from io import BytesIO
from pathlib import Path

import pytest

import getess
from getess.store.embedded import EmbeddedStore
from getess.store.folder import FORMAT_VERSION, MANIFEST
from tests.crawl.sites import home, notice
from tests.fake_dns import FakeResolver
from tests.promises import commands
from tests.store.samples import hotel, stored
from tests.topics.invented import text


def unpacked(name, folder):
    with tarfile.open(Path(__file__).with_name(name)) as archive:
        archive.extractall(folder, filter="data")
    return getess.Store(folder / "store")


def version(folder):
    return json.loads((folder / "store" / MANIFEST).read_bytes())["format"]


def quads(store):
    store.export(out := BytesIO(), "nquads")
    return set(out.getvalue().splitlines())


@pytest.fixture
def first(tmp_path):
    store = unpacked("release-0.1.0.tar.xz", tmp_path)
    assert version(tmp_path) == 1
    return store


@pytest.fixture
def second(tmp_path):
    store = unpacked("format-2.tar.xz", tmp_path)
    assert version(tmp_path) == 2
    return store


def test_format_1_has_every_fact_piece_of_evidence_and_page(first, tmp_path):
    now = {line for line in quads(first) if b"core#programme>" not in line}
    assert now == set((tmp_path / "export.nq").read_bytes().splitlines())
    [page] = EmbeddedStore(tmp_path / "store").pages("moewe.example")
    assert b"Dresden" in page.body


def test_the_views_of_format_1_answer_and_no_page_is_a_programme(first):
    assert [(row["name"], row["city"]) for row in first.view("lodgings")] == [("Hotel Möwe", "Dresden")]
    assert [row["programme"] for row in first.view("pages")] == [False]


def test_the_pages_of_format_1_merge_with_new_ones_and_the_version_stays(first, tmp_path):
    (tmp_path / "lage.html").write_text("<title>Lage</title><p>Direkt am Fluss.</p>")
    first.extract(tmp_path / "lage.html", base_url="https://moewe.example/lage.html")
    assert [row["title"] for row in first.view("pages")] == ["Hotel Möwe", "Lage"]
    assert version(tmp_path) == 1


def test_format_2_has_every_quad_row_and_correction(second, tmp_path):
    assert quads(second) == set((tmp_path / "export.nq").read_bytes().splitlines())
    for name, rows in json.loads((tmp_path / "views.json").read_bytes()).items():
        now = [{column: row[column] for column in rows[0]} for row in second.view(name)]
        assert json.loads(json.dumps(now, default=float)) == rows
    second.export_corrections(out := BytesIO())
    assert out.getvalue() == (tmp_path / "corrections.txt").read_bytes()


def test_the_topics_and_ratings_of_format_2_still_serve(second, tmp_path):
    (tmp_path / "letter.html").write_text(f"<meta charset=utf-8><p>{text('brot', 77)}", "utf-8")
    assert [row["topic"] for row in second.topics.classify(tmp_path / "letter.html")] == ["brot"]
    assert second.topics.rate("https://imkerei.example/index.html", 2).mean == 3


def test_the_crawl_of_format_2_goes_on_with_its_correction_and_policy(second, tmp_path, serve, monkeypatch):
    pages = {"/": home(), "/impressum": notice("Jonas Beispiel", more="<p>Fax: 030 23125-409</p>")}
    FakeResolver().install(monkeypatch).names["flunkerwerk.example"] = serve(pages)
    assert second.refresh(refresh_after="0s").outcomes == {"ok": 1}
    [row] = second.view("companies")
    assert (row["managing_director"], row["brand"], row["fax"]) == (
        ["Jonas Beispiel"],
        "Flunkerwerk Treppenbau GmbH",
        [],
    )
    assert EmbeddedStore(tmp_path / "store").is_forgotten("vergessen.example")


THING = "https://getess.example/id/moewe.example/hotel"
ARGUMENTS = {
    "ask": ["Hotels in Dresden"],
    "corrections add": [THING, "name", "Möwe"],
    "corrections confirm": [THING],
    "corrections correct": [THING, "name", "Möwe"],
    "corrections import": ["page.html"],
    "corrections reject": [THING],
    "corrections undo": ["1"],
    "crawl": ["moewe.example"],
    "evaluate": ["corrections.txt"],
    "extract": ["page.html"],
    "forget": ["moewe.example"],
    "forms send": ["moewe.example", "Sauna"],
    "query": ["ASK {}"],
    "search": ["Sauna"],
    "serve": ["--port", "0"],
    "topics accept": ["1"],
    "topics classify": ["page.html"],
    "topics dismiss": ["1"],
    "topics remove": ["tree"],
    "topics report": ["https://moewe.example/"],
    "topics train": ["."],
}


def test_every_front_refuses_a_newer_store_and_leaves_it_untouched(command, tmp_path, monkeypatch):
    def state():
        paths = (tmp_path / "kb").rglob("*")
        return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths}

    FakeResolver().install(monkeypatch)
    stored(hotel(), path=tmp_path / "kb")
    manifest = tmp_path / "kb" / MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"format": FORMAT_VERSION + 1}))
    (tmp_path / "page.html").write_text("<p>Hallo")
    (tmp_path / "corrections.txt").write_text("getess corrections 1\n")
    refusal = (
        f"The store {tmp_path / 'kb'} has format version {FORMAT_VERSION + 1}, and this getess reads up to version "
        f"{FORMAT_VERSION}. Upgrade getess, or extract into a new store."
    )
    before = state()
    takers = [words for words, one in commands() if any("--store" in option.opts for option in one.params)]
    assert len(takers) > 30
    for name in (words.removeprefix("getess ") for words in takers):
        run = command(*name.split(), *ARGUMENTS.get(name, ()), "--store", "kb")
        assert (name, run.status, run.out, run.err) == (name, 1, "", [f"Error: {refusal}"])
    for create in (False, True):
        with pytest.raises(getess.GetessError) as error:
            getess.Store("kb", create=create)
        assert str(error.value) == refusal
    assert state() == before
