import io
import os
import sys
from datetime import UTC, datetime

import pytest

from getess.gather.kinds import may_be_cut_off
from getess.gather.sources import index_sources

PAGE = b"<html><body>Willkommen</body></html>"


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, body=PAGE):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(body)

    return save


def paths(index):
    return {site: [page.url.split("/", 3)[3] for page in pages] for site, pages in index.sites.items()}


def urls(index):
    return [page.url for pages in index.sites.values() for page in pages]


def test_a_folder_is_one_site_and_its_assets_are_skipped_quietly(save, tmp_path):
    for name in ["a.HTM", "b.php", "kontakt", "page.php?id=3", "de/index.html", "a.html.orig", ".git/x.html"]:
        save(f"seite/{name}")
    save("seite/teil", b"\xef\xbb\xbf<!-- x -->\n<div>Willkommen</div>")
    save("seite/logo", b"\x89PNG\r\n\x1a\n")
    save("seite/style.php", b"body { color: red }")
    save("seite/app.js?v=2", b"document.write('<html>')")
    save("seite/xmlrpc.php?rsd", b"<?xml version='1.0'?><rsd><title>x</title></rsd>")
    index = index_sources(["seite"], tmp_path)
    assert paths(index) == {"seite": ["a.HTM", "b.php", "de/index.html", "kontakt", "page.php?id=3", "teil"]}
    assert index.problems == ()


def test_subfolders_named_for_hosts_are_sites(save, tmp_path):
    for name in ["www.a.example/index.html", "a.example/b.html", "b.example:8080/x/y.html", "notes.html"]:
        save(f"mirror/{name}")
    index = index_sources(["mirror"], tmp_path)
    assert paths(index) == {
        "a.example": ["b.html", "index.html"],
        "b.example:8080": ["x/y.html"],
        "mirror": ["notes.html"],
    }


def test_a_folder_named_for_a_host_is_that_site(save, tmp_path):
    save("www.a.example/index.html")
    save("www.a.example/partner.example/index.html")
    assert paths(index_sources(["www.a.example/"], tmp_path)) == {
        "a.example": ["index.html", "partner.example/index.html"]
    }


@pytest.mark.parametrize("source", ["saved", "saved/Haus am See.htm"])
@pytest.mark.parametrize("suffix", ["_files", "-Dateien"])
def test_a_browsers_folder_gives_frames_but_no_adverts(save, tmp_path, source, suffix):
    folder = f"Haus%20am%20See{suffix}"
    save("saved/Haus am See.htm", f'<frameset><FRAME name=a SRC="./{folder}/inner.html"></frameset>'.encode())
    save(f"saved/Haus am See{suffix}/inner.html", b"<frameset><frame src=text.html><frame src=inner.html></frameset>")
    save(f"saved/Haus am See{suffix}/text.html", b"<p>Text<iframe src=advert.html></iframe>")
    save(f"saved/Haus am See{suffix}/advert.html")
    [found] = paths(index_sources([source], tmp_path)).values()
    assert set(found) == {"Haus%20am%20See.htm", f"{folder}/inner.html", f"{folder}/text.html"}


def test_a_frame_cannot_reach_outside_its_pages_folder(save, tmp_path):
    save("private.html")
    save("saved/a.html", f'<frameset><frame src="../private.html"><frame src="{tmp_path}/private.html">'.encode())
    assert paths(index_sources(["saved/a.html"], tmp_path)) == {"a.html": ["a.html"]}


@pytest.mark.parametrize(
    ("sources", "base_url", "expected"),
    [
        (["s/a.html"], "https://a.example/page.php?id=1", ["https://a.example/page.php?id=1"]),
        (["s/a.html"], "a.example", ["https://a.example/a.html"]),
        (["s/a.html", "s/b.html"], "http://a.example/de", ["http://a.example/de/a.html", "http://a.example/de/b.html"]),
        (["s"], "http://a.example/de/", ["http://a.example/de/a.html", "http://a.example/de/b.html"]),
    ],
)
def test_a_base_url_places_files_on_the_web(save, tmp_path, sources, base_url, expected):
    save("s/a.html")
    save("s/b.html")
    index = index_sources(sources, tmp_path, base_url=base_url)
    assert (list(index.sites), urls(index)) == (["a.example"], expected)


def test_a_files_time_is_its_modification_time_unless_one_is_given(save, tmp_path):
    save("a.html")
    os.utime("a.html", (0, 86400))
    given = datetime(2020, 5, 1, tzinfo=UTC)
    assert index_sources(["a.html"], tmp_path).sites["a.html"][0].fetched_at == datetime(1970, 1, 2, tzinfo=UTC)
    assert index_sources(["a.html"], tmp_path, as_of=given).sites["a.html"][0].fetched_at == given


def test_two_sources_of_one_name_stay_apart_in_any_order(save, tmp_path):
    save("one/index.html")
    save("two/index.html")
    index = index_sources(["one/index.html", "two/index.html"], tmp_path)
    assert len(index.sites) == len(set(urls(index))) == len(index.problems) == 2
    assert index.sites == index_sources(["two/index.html", "one/index.html"], tmp_path).sites


def test_one_file_named_twice_is_one_page(save, tmp_path):
    save("a.html")
    index = index_sources(["a.html", tmp_path / "a.html"], tmp_path)
    assert (paths(index), index.problems) == ({"a.html": ["a.html"]}, ())


def test_two_files_for_one_url_are_reported(save, tmp_path):
    save("one/index.html")
    save("two/index.html")
    [problem] = index_sources(["one", "two"], tmp_path, base_url="a.example").problems
    assert "is also https://a.example/index.html" in problem.cause


def test_standard_input_is_a_page(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PAGE)))
    assert index_sources(["-"], tmp_path).sites["stdin"][0].load().body == PAGE


def test_a_source_without_pages_is_named_with_the_cause(save, tmp_path):
    save("images/a.png", b"\x89PNG")
    problems = index_sources(["missing.html", "images", "https://a.example/"], tmp_path).problems
    assert [str(problem).partition(";")[0] for problem in problems] == [
        "missing.html: no such file or directory",
        "images: holds no pages",
        "https://a.example/: only saved pages are read here, no URLs",
    ]


@pytest.mark.parametrize(
    ("body", "suspect"),
    [
        (b"<html><body><p>Willkom", True),
        (b"<html><body><p>Willkommen</p>\n", False),
        (b"<p>Hallo", False),
        (PAGE + b"x", False),
    ],
)
def test_only_a_document_that_stops_in_its_text_may_be_cut_off(body, suspect):
    assert may_be_cut_off(body) is suspect
