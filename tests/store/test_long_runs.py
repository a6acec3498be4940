"""A run of many batches leaves to its last write what takes longer the larger the store is."""

import subprocess
import sys

import pytest

import getess
from getess.run import sinks
from getess.store import rocks
from getess.store.embedded import EmbeddedStore
from getess.store.topics import shelf
from tests.store.samples import firm, hotel, stored, update
from tests.subjects import page, save, tree

WEB = {
    "beet.example/index.html": page("garten", 1, "https://jolle.example/"),
    "jolle.example/index.html": page("segeln", 3),
    "matt.example/index.html": page("segeln", 4, "https://jolle.example/"),
}


def test_pages_are_ranked_once_a_run_and_as_after_a_single_write(tmp_path, monkeypatch):
    ranked, rerank = [], shelf.rerank
    web, topics = save(tmp_path / "web", WEB), tree(tmp_path / "hobby", "garten", "segeln")
    whole, batched = getess.Store(), getess.Store(tmp_path / "kb", create=True)
    for store in (whole, batched):
        store.topics.train(topics)
    whole.extract(web)
    monkeypatch.setattr(sinks, "BATCH_SITES", 1)
    monkeypatch.setattr(shelf, "rerank", lambda *given, **more: ranked.append(rerank(*given, **more)))
    batched.extract(web)
    assert len(ranked) == 1
    assert batched.view("topics") == whole.view("topics")
    assert max(row["authority"] for row in batched.view("topics")) == 1


def test_an_early_write_is_flushed_only_if_it_removes_something_or_the_files_are_many(tmp_path, monkeypatch):
    def spy(draft):
        answers.append(rocks.may_stay_unflushed(draft))
        return answers[-1]

    answers, store = [], stored(hotel(), firm("a.example"), path=tmp_path)
    store.write([update(firm("a.example"))], ())
    monkeypatch.setattr("getess.store.places.may_stay_unflushed", spy)
    for site in (firm("b.example"), firm("moewe.example")):
        store.write([update(site)], (), part="early")
        assert EmbeddedStore(tmp_path).site(site.name) == site
    monkeypatch.setattr(rocks, "MOST_FILES", 5)
    store.write([update(firm("c.example"))], (), part="early")
    assert answers == [True, False, False]


def test_a_store_of_many_files_gets_to_open_them_all(tmp_path):
    pytest.importorskip("resource")
    stored(hotel(), path=tmp_path)
    for number in range(100):
        (tmp_path / "snapshots" / "1" / f"9{number:05}.sst").touch()
    code = (
        "import getess, resource as r, sys\n"
        "r.setrlimit(r.RLIMIT_NOFILE, (128, 1000))\n"
        "print(*getess.Store(sys.argv[1]).site_names(), r.getrlimit(r.RLIMIT_NOFILE)[0] > 400)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True) == "moewe.example True\n"


@pytest.mark.parametrize(("workers", "writes"), [(None, 4), (1, 1)])
def test_a_short_run_is_written_in_parts_unless_it_has_a_single_worker(workers, writes, tmp_path, monkeypatch):
    monkeypatch.setattr(sinks, "_FEWEST_PAGES", 1)
    getess.Store(tmp_path / "kb", create=True).extract(save(tmp_path / "web", WEB), workers=workers)
    assert [int(path.name) for path in tmp_path.glob("kb/snapshots/*")] == [writes]
