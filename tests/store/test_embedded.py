import json
import signal
import subprocess
import sys
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from getess.gather.page import Page
from getess.store import loading, places, to_rdf
from getess.store.embedded import EmbeddedStore, SiteUpdate
from getess.store.errors import StoreError
from getess.store.folder import MANIFEST
from getess.store.forgetting import Request
from tests.store.samples import firm, hotel, stored, update

HOST = "moewe.example"


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def another_process(path, code):
    prelude = "import os, sys\nfrom tests.store.samples import *\npath = Path(sys.argv[1])\n"
    return subprocess.Popen(
        [sys.executable, "-c", prelude + code, path], cwd=Path(__file__).parents[2], stdout=subprocess.PIPE
    )


@pytest.mark.parametrize("on_disk", [False, True])
def test_writing_a_site_again_leaves_nothing_of_the_old_one_and_spares_the_others(on_disk, tmp_path):
    store = stored(hotel(), hotel("other.example"), path=tmp_path if on_disk else None)
    store.write([update(firm(HOST), b"new")], ())
    everything = (
        "SELECT * { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } FILTER (?g != gx:archives) } } ORDER BY ?s ?p ?o"
    )
    assert store.query(everything) == stored(firm(HOST), hotel("other.example")).query(everything)
    assert store.site_names() == [HOST, "other.example"]
    assert [page.body for page in store.pages(HOST)] == [b"new"]


def test_pages_come_back_byte_for_byte(tmp_path):
    fetched = datetime.fromisoformat("2024-05-01T12:00:00.123456+02:00")
    pages = [
        Page(HOST, "https://moewe.example/möwe", bytes(range(256)) + b"\r\n\r\nWARC/1.1", fetched, "text/html; a=ü"),
        Page(HOST, "file:///leer.htm", b"", fetched),
    ]
    EmbeddedStore(tmp_path, create=True).write([SiteUpdate(hotel(), pages)], ())
    assert EmbeddedStore(tmp_path).pages(HOST) == pages
    assert EmbeddedStore(tmp_path).pages("unknown.example") == []


def test_a_content_type_cannot_add_headers_to_the_archive(tmp_path):
    page = replace(update(hotel()).pages[0], content_type="text/html\r\nContent-Length: 0")
    store = EmbeddedStore(tmp_path, create=True)
    store.write([SiteUpdate(hotel(), [page])], ())
    assert store.pages(HOST)[0].body == page.body


def test_a_site_name_is_never_a_path_or_sparql(tmp_path):
    name = '../"} ; DROP ALL <a b>'
    store = stored(replace(hotel(), name=name), firm("a.example"), path=tmp_path / "store")
    assert store.site_names() == [name, "a.example"]
    assert len(store.pages(name)) == 1
    assert list(tmp_path.iterdir()) == [tmp_path / "store"]


def test_a_new_store_is_empty(tmp_path):
    store = EmbeddedStore(tmp_path / "a" / "b", create=True)
    assert store.site_names() == []
    assert store.query("ASK { ?s ?p ?o }") is False


def test_reading_makes_no_store(tmp_path):
    with pytest.raises(StoreError, match="There is no store at"):
        EmbeddedStore(tmp_path / "typo")
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("name", [".", "thesis.txt"])
def test_what_is_not_a_store_is_refused_and_left_alone(name, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(StoreError, match="is not a getess store"):
        EmbeddedStore(tmp_path / name, create=True)
    assert files(tmp_path) == {tmp_path / "thesis.txt": b"mine"}


@pytest.mark.parametrize(
    ("manifest", "message"),
    [(json.dumps({"format": 3}), r"format version 3.*Upgrade getess"), ("{", "is damaged"), ("[]", "is damaged")],
)
def test_a_newer_or_damaged_store_is_refused_and_left_alone(manifest, message, tmp_path):
    (tmp_path / MANIFEST).write_text(manifest)
    with pytest.raises(StoreError, match=message):
        EmbeddedStore(tmp_path, create=True)
    assert files(tmp_path) == {tmp_path / MANIFEST: manifest.encode()}


def test_an_unknown_site_gets_a_suggestion():
    with pytest.raises(StoreError, match=r'no site "mowe\.example"\. Did you mean "moewe\.example"'):
        stored(hotel()).site("mowe.example")


def test_a_snapshot_outlives_later_writes_and_is_removed_once_unused(tmp_path):
    writer = stored(hotel(), path=tmp_path)
    snapshot = EmbeddedStore(tmp_path).snapshot()
    for name in ("Second", "Third"):
        writer.write([update(hotel(name=name))], ())
    assert snapshot.site(HOST) == hotel()
    assert snapshot.query('ASK { ?x schema:name "Hotel Möwe" }') is True
    del snapshot
    writer.write([update(hotel(name="Fourth"))], ())
    assert [path.name for path in tmp_path.glob("snapshots/*")] == ["4"]
    assert [path.parent.name for path in tmp_path.glob("pages/*/*")] == ["4"]


def test_a_failed_write_changes_nothing_and_can_be_repeated(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    store = stored(hotel(), path=tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(places, "load", full_disk)
        with pytest.raises(StoreError, match="cannot be written: No space left") as still_referenced:
            store.write([update(firm(HOST))], ())
    assert store.site(HOST) == hotel()
    store.write([update(firm(HOST))], ())
    assert store.site(HOST) == firm(HOST)
    assert still_referenced.value


@pytest.mark.parametrize("step", ["places.write_archive", "places.load", "places.Folder.publish", "Path.replace"])
def test_a_killed_writer_leaves_the_site_and_its_pages_as_they_were(step, tmp_path):
    store = stored(hotel(), path=tmp_path)
    code = f"from getess.store import places\n{step} = lambda *_: os.kill(os.getpid(), 9)\n"
    with another_process(tmp_path, code + f"EmbeddedStore(path).write([update(firm({HOST!r}), b'new')], ())") as writer:
        assert writer.wait() == -signal.SIGKILL
    assert (store.site(HOST), store.pages(HOST)) == (hotel(), update(hotel()).pages)
    store.write([update(firm("other.example"))], ())
    assert (store.site(HOST), store.pages(HOST)) == (hotel(), update(hotel()).pages)
    assert len(list(tmp_path.glob("pages/*/*"))) == 2


def test_a_reader_sees_only_whole_sites_while_two_writers_take_turns(tmp_path):
    reader = stored(hotel(), path=tmp_path)
    code = "for n in range(4): stored(hotel(name=f'{os.getpid()}'), firm(f'{os.getpid()}-{n}.example'), path=path)"
    with another_process(tmp_path, code) as first, another_process(tmp_path, code) as second:
        whole = [hotel(), hotel(name=str(first.pid)), hotel(name=str(second.pid))]
        while first.poll() is None or second.poll() is None:
            assert EmbeddedStore(tmp_path).site(HOST) in whole
            assert len(reader.pages(HOST)) == 1
    assert (first.returncode, second.returncode, len(reader.site_names())) == (0, 0, 9)


def test_a_second_writer_waits_until_the_lock_is_given_up(tmp_path):
    store = EmbeddedStore(tmp_path, create=True)
    with store.locked():
        second = another_process(tmp_path, "print(flush=True); stored(hotel(name='Second'), path=path)")
        second.stdout.readline()
        for _ in range(3):
            store.write([update(hotel(name="First"))], ())
    second.communicate()
    assert store.site(HOST) == hotel(name="Second")


def everything(store):
    return {quad for quad in store.snapshot().database if "archives" not in str(quad.graph_name)}


def test_a_site_too_large_for_one_load_or_one_removal_is_written_and_replaced_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(to_rdf, "_STATEMENTS_A_PIECE", 7)
    for name, size in {"LOAD_BYTES": 9000, "LOAD_QUADS": 200, "REMOVAL_QUADS": 90}.items():
        monkeypatch.setattr(loading, name, size)
    store = stored(hotel(), hotel("other.example"), path=tmp_path)
    assert store.site(HOST) == hotel()
    store.write([update(firm(HOST))], ())
    expected = everything(stored(firm(HOST), hotel("other.example")))
    assert everything(store) == expected
    store.forget(Request.of(["third.example"], (), ()))  # It copies the database.
    assert everything(store) == expected


@pytest.mark.parametrize("on_disk", [False, True])
@pytest.mark.parametrize(
    "text", ['" . } <a:b> { <a:b> <a:b> """\\u0022\\\n# %s', "€" * 6_000_000], ids=["TriG", "18 MB"]
)
def test_any_text_of_a_page_is_stored_as_it_is(text, on_disk, tmp_path):
    site = firm(HOST, ("schema:name", text[:100]))
    site = replace(site, pages=(replace(site.pages[0], text=text, title=text[:100]),))
    assert stored(site, path=tmp_path if on_disk else None).site(HOST) == site
