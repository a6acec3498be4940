import shutil
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock

import getess
from getess.search import index
from getess.store.folder import Folder
from tests.search.stores import found, page, stored, write

NOTICE = """<meta charset=utf-8><title>Impressum</title><h1>Impressum</h1><p>Trugbild GmbH<br>Uferweg 1<br>10115 Berlin
<p>Geschäftsführer: Klaus Zwirbelbart
<form action=/s><input name=q><input type=hidden name=x value=zwirbelbart></form>"""


@pytest.fixture(params=["disk", "memory"])
def path(request, tmp_path):
    return tmp_path / "kb" if request.param == "disk" else None


@pytest.fixture
def indexed(monkeypatch):
    """The sites that are read for the index."""
    sites, read = [], index.read_pages
    monkeypatch.setattr(index, "read_pages", lambda database, site: sites.append(site) or read(database, site))
    return sites


def two(path):
    return stored(page("a.example/", "Apfel"), page("b.example/", "Birne"), path=path)


def test_an_empty_store_finds_nothing(path):
    assert getess.Store(path, create=True).search("Apfel").total == 0


def test_only_changed_sites_are_indexed_anew(path, indexed):
    store = two(path)
    assert (found(store, "Apfel"), indexed) == (["a.example/"], ["a.example", "b.example"])
    indexed.clear()
    write(getess.Store(path) if path else store, page("a.example/", "Aprikose"), page("c.example/", "Apfel"))
    assert (found(store, "Apfel"), found(store, "Aprikose")) == (["c.example/"], ["a.example/"])
    store._store.write([], [], removed=["b.example"])
    assert (store.search().total, indexed) == (2, ["a.example", "c.example"])


def test_a_site_that_returns_to_an_earlier_state_is_found():
    store = two(None)
    for text in ("Apfel", "Quitte", "Apfel"):
        assert found(write(store, page("a.example/", text)), text) == ["a.example/"]


def test_another_process_uses_the_index_and_writing_makes_none(tmp_path, indexed):
    store = two(tmp_path)
    assert not (tmp_path / "search").exists()
    store.search()
    indexed.clear()
    assert (found(getess.Store(tmp_path), "Birne"), indexed) == (["b.example/"], [])


@pytest.mark.parametrize("damaged", ["*", "*/*/meta.json", "*/*/*.idx", "*/*/*.store", "*/*/snapshot"])
@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_deleted_or_damaged_index_is_made_anew(tmp_path, damaged, is_deleted):
    two(tmp_path).search()
    for file in list((tmp_path / "search").glob(damaged)):
        shutil.rmtree(file) if file.is_dir() else file.unlink() if is_deleted else file.write_bytes(b"\xff" * 9)
    assert found(getess.Store(tmp_path), "Birne") == ["b.example/"]


def test_a_store_that_cannot_be_written_uses_its_index_or_one_in_memory(tmp_path, monkeypatch, indexed):
    def files():
        return {file: file.stat().st_mtime_ns for file in (tmp_path / "search").rglob("*")}

    def refuse(lock):
        raise PermissionError(lock)

    store = two(tmp_path)
    store.search()
    before = files()
    indexed.clear()
    monkeypatch.setattr(index, "FileLock", refuse)  # Permissions do not stop root, who may run these tests.
    assert (found(getess.Store(tmp_path), "Birne"), indexed) == (["b.example/"], [])
    assert found(write(store, page("c.example/", "Birne Birne")), "Birne") == ["c.example/", "b.example/"]
    assert files() == before


def test_a_killed_indexer_leaves_what_it_has_done_to_the_next(tmp_path, indexed):
    two(tmp_path)
    code = """if True:
        import os, sys, getess
        from getess.search import index
        index.PAGES_PER_COMMIT, read = 1, index.read_pages
        index.read_pages = lambda database, site: os._exit(9) if site == "b.example" else read(database, site)
        getess.Store(sys.argv[1]).search()"""
    assert subprocess.run([sys.executable, "-c", code, tmp_path]).returncode == 9
    assert (getess.Store(tmp_path).search().total, indexed) == (2, ["b.example"])


def test_readers_with_stores_of_their_own_see_each_write_once(tmp_path):
    writer = two(tmp_path)
    readers = [getess.Store(tmp_path) for _ in range(3)]
    with ThreadPoolExecutor(4) as pool:
        for number in range(3):
            writing = pool.submit(write, writer, page(f"{number}.example/", "Apfel"))
            assert set(pool.map(lambda store: store.search("Apfel").total, readers)) <= {number + 1, number + 2}
            writing.result()
    assert [store.search("Apfel").total for store in readers] == [4, 4, 4]


def test_a_search_does_not_wait_for_a_writer(tmp_path):
    store = two(tmp_path)
    with store._store.locked(), ThreadPoolExecutor(1) as pool:
        assert pool.submit(found, getess.Store(tmp_path), "Apfel").result() == ["a.example/"]


@pytest.mark.parametrize(
    "remove",
    [
        lambda store: store.forget("trugbild.example"),
        lambda store: store.forget(people=["Klaus Zwirbelbart"]),
        lambda store: store.hold(exclude=["Person"]),
        lambda store: store.hold(keep_pages="no"),
    ],
    ids=["site", "person", "exclude", "keep-pages"],
)
def test_what_is_removed_leaves_no_trace(tmp_path, path, remove):
    def traces():
        files = [file for file in (path / "search").rglob("*") if file.is_file()] if path else []
        return [file for file in files if b"wirbelbart" in file.read_bytes()]

    (tmp_path / "impressum.html").write_text(NOTICE, "utf-8")
    store = two(path)
    store.extract(tmp_path / "impressum.html", base_url="https://trugbild.example/")
    assert store.search("Zwirbelbart").total == len(store.forms()) == 1
    assert bool(traces()) == bool(path)
    remove(store)
    assert (traces(), store._store.is_still_read()) == ([], False)
    store.forms()
    assert (store.search("Zwirbelbart").total, traces()) == (0, [])


def test_an_index_that_is_begun_just_as_something_is_forgotten_does_not_stay(tmp_path, monkeypatch):
    store = two(tmp_path)
    first = Folder(tmp_path, create=False).derived()

    def forget_first(lock):
        monkeypatch.undo()
        store.forget("a.example")
        return FileLock(lock)

    monkeypatch.setattr(index, "FileLock", forget_first)
    assert found(getess.Store(tmp_path)) == ["b.example/"]
    assert not first.exists()


def test_an_indexer_whose_folder_is_removed_under_it_begins_anew(tmp_path, monkeypatch):
    store, read = two(tmp_path), index.read_pages

    def forget_meanwhile(database, site):
        monkeypatch.undo()
        store.forget("a.example")
        return read(database, site)

    monkeypatch.setattr(index, "read_pages", forget_meanwhile)
    assert found(getess.Store(tmp_path)) == ["b.example/"]
    assert [*(tmp_path / "search").iterdir()] == [Folder(tmp_path, create=False).derived()]


def test_an_order_that_one_process_has_kept_serves_the_next_until_the_store_changes(tmp_path):
    store = stored(page("a.example/", "Obst", authority=0.2), page("b.example/", "Obst", authority=0.5), path=tmp_path)
    for _ in range(2):
        assert found(getess.Store(tmp_path), order="authority") == ["b.example/", "a.example/"]
    assert len([*tmp_path.glob("search/*/order-*")]) == 1
    write(store, page("a.example/", "Obst", authority=0.9))
    assert found(getess.Store(tmp_path), order="authority") == ["a.example/", "b.example/"]


def test_titles_are_found_where_no_pages_are_kept(tmp_path):
    store = stored(page("a.example/", "Apfel", "Obsthof"), path=tmp_path)
    store.hold(keep_pages="no")
    assert (found(store, "Obsthof"), found(store, "Apfel")) == (["a.example/"], [])


def test_a_store_of_the_first_release_is_searched_and_keeps_its_manifest(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "store" / "release-0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    (manifest,) = tmp_path.rglob("getess-store.json")
    before, store = manifest.read_bytes(), getess.Store(manifest.parent)
    first = store.site(store.site_names()[0]).pages[0]
    assert first.url in [hit.url for hit in store.search(max(first.text.split(), key=len), limit=100).hits]
    assert manifest.read_bytes() == before
