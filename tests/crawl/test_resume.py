import os
import signal
import subprocess
import sys
import threading

import pytest

import getess
from tests.crawl.sites import cells, company, home, notice

QUICK_BATCHES = "import getess.run.crawling.batch as b; b.BATCH_SECONDS = 0; from getess.cli import main; main()"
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
            while cells(store, "inputs", "outcome") != ["pending", "ok", "ok"]:
                assert process.poll() is None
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


def test_a_damaged_journal_only_costs_requests(serve, tmp_path, monkeypatch):
    server, store = serve(company()), getess.Store(tmp_path / "kb", create=True)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("getess.run.crawling.keeper.Keeper.keep", lambda *_: signal.default_int_handler(2, None))
        store.crawl(server.url, delay=0)
    (journal,) = tmp_path.glob("kb/journal/*")
    journal.write_bytes(b"rubbish" * 1000)
    assert store.refresh().outcomes == {"ok": 1}
