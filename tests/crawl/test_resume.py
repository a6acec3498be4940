import os
import signal
import subprocess
import sys
import threading

import pytest

import getess
from tests.crawl.sites import cells, company, home, notice

QUICK_BATCHES = "import getess.run.crawling.unwritten as b; b.BATCH_SECONDS = 0; from getess.cli import main; main()"
FACTS = "SELECT ?s ?p ?o { ?s ?p ?o FILTER (?p != prov:generatedAtTime) } ORDER BY ?s ?p ?o"


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_killed_crawl_resumes_and_gives_the_facts_of_an_unbroken_one(serve, command, tmp_path, stop):
    asked, released = threading.Event(), threading.Event()

    def held_up(handler):
        asked.set()
        return notice("Jonas Beispiel", "Wolkenbau") if released.wait(120) else None

    slow = serve({"/": home(name="Wolkenbau"), "/impressum": held_up})
    quick, twin = serve(company()), serve(company())
    arguments = ["crawl", slow.url, quick.url, twin.url, "--delay", "0", "--timeout", "120", "--store"]
    with subprocess.Popen([sys.executable, "-c", QUICK_BATCHES, *arguments, "kb"], stderr=subprocess.PIPE) as process:
        try:
            assert asked.wait(120)
            store = getess.Store(tmp_path / "kb")
            assert any(cells(store, "inputs", "outcome") == ["pending", "ok", "ok"] for _ in range(600))
            assert "Another crawl" in command("refresh", "--store", "kb").err[0]
        finally:
            process.send_signal(getattr(signal, stop))
        assert b"Traceback" not in process.stderr.read()
    released.set()
    for server in (slow, quick, twin):
        server.requests.clear()

    assert command(*arguments, "kb").status == 0
    assert (slow.paths, quick.paths, twin.paths) == (["/robots.txt", "/impressum"], [], [])
    assert list(tmp_path.glob("kb/journal/*")) == []
    assert command(*arguments, "unbroken", "--workers", "2").status == 0
    unbroken = getess.Store(tmp_path / "unbroken")
    assert store.query(FACTS) == unbroken.query(FACTS)
    assert cells(store, "inputs", "site", "outcome") == cells(unbroken, "inputs", "site", "outcome")
    assert len(store.view("companies")) == 2


def test_a_damaged_journal_only_costs_requests(serve, tmp_path, interrupted):
    server, store = serve(company()), getess.Store(tmp_path / "kb", create=True)
    interrupted(store, server.url)
    (journal,) = tmp_path.glob("kb/journal/*")
    journal.write_bytes(b"rubbish" * 1000)
    assert store.refresh().outcomes == {"ok": 1}


@pytest.fixture
def interrupted(monkeypatch):
    def run(store, *addresses, **options):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(
                "getess.run.crawling.unwritten.Unwritten.write", lambda _: signal.default_int_handler(2, None)
            )
            store.crawl(*addresses, delay=0, **options)

    return run


def test_a_refresh_finishes_a_crawl_that_was_cut_off_and_skips_no_other_site(serve, crawl, store, interrupted):
    crawl(serve(company()).url)
    interrupted(store, serve(company("Wolkenbau")).url)
    assert store.refresh().outcomes == {"ok": 2}


def test_where_pages_are_not_kept_a_crawl_that_was_cut_off_leaves_none(serve, tmp_path, interrupted):
    interrupted(getess.Store(tmp_path / "kb", create=True), serve(company()).url, keep_pages="no")
    assert [path for path in tmp_path.rglob("*") if path.is_file() and b"Mustermann" in path.read_bytes()] == []
