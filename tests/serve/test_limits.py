"""Queries that want too much, and stores that change while they are served."""

import os
import shutil
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import httpx
import pytest

import getess
from getess.store.embedded import EmbeddedStore
from getess.store.errors import CutShort
from getess.web import processes, queries
from tests.served import eventually, examples_store, serving

RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
SITES = "SELECT ?name { [] a schema:WebSite ; gx:site ?name } ORDER BY ?name"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return examples_store(tmp_path_factory)


def ask(running, query, **more):
    return running.client.get("/sparql", params={"query": query}, **more)


def busy(running):
    return running.service.evaluators.process_ids()[0]


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_an_answer_past_the_row_limit_is_refused_and_never_cut(store):
    with serving(store, rows=5) as running:
        for form in ("SELECT * { ?s ?p ?o }", "CONSTRUCT WHERE { ?s ?p ?o }"):
            assert ask(running, f"{form} LIMIT 5").status_code == 200
            over = ask(running, f"{form} LIMIT 6")
            assert (over.status_code, "more than 5 rows" in over.json()["error"]) == (400, True)
        assert "more than 5 rows" in ask(running, RUNAWAY.replace("(COUNT(*) AS ?n)", "*")).json()["error"]
        assert running.client.get("/api/views/pages").json()["total"] > 5


def test_a_query_past_the_time_limit_is_ended_also_for_other_routes(store):
    with serving(store, query_seconds=0.3) as running:
        answer = ask(running, RUNAWAY)
        assert (answer.status_code, "time limit of 0.3 s" in answer.json()["error"]) == (503, True)
        with pytest.raises(CutShort, match="time limit"):
            running.service.snapshot().query(RUNAWAY)
        assert busy(running) == []


def test_a_query_past_the_memory_limit_costs_only_itself(store):
    doubling = " ".join(f"BIND (CONCAT(?t{n}, ?t{n}, ?t{n}, ?t{n}) AS ?t{n + 1})" for n in range(14))
    with serving(store, query_bytes=256 << 20) as running:
        answer = ask(running, f'SELECT (STRLEN(?t14) AS ?n) {{ BIND ("12345678" AS ?t0) {doubling} }}')
        assert (answer.status_code, "memory limit of 256 MB" in answer.json()["error"]) == (400, True)
        assert ask(running, "ASK { ?s ?p ?o }").json()["boolean"] is True


def test_a_runaway_gives_way_to_others_and_ends_with_the_server(store):
    with ThreadPoolExecutor() as threads, serving(store) as running:
        runaway = threads.submit(
            httpx.get, f"{running.url}/sparql", params={"query": RUNAWAY}, timeout=60, trust_env=False
        )
        [pid] = eventually(lambda: busy(running))
        eventually(lambda: os.getpriority(os.PRIO_PROCESS, pid) >= min(os.getpriority(os.PRIO_PROCESS, 0) + 1, 19))
        assert ask(running, SITES).status_code == 200
        assert not runaway.done()
        everyone = [pid, *running.service.evaluators.process_ids()[1]]
    assert runaway.result().status_code == 503
    assert list(filter(is_alive, everyone)) == []


def test_a_query_whose_client_has_gone_is_ended(store):
    with serving(store, query_seconds=600) as running:
        with socket.create_connection(("127.0.0.1", httpx.URL(running.url).port)) as client:
            client.sendall(f"GET /sparql?query={quote(RUNAWAY)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            [pid] = eventually(lambda: busy(running))
        eventually(lambda: not is_alive(pid))


def test_long_queries_cannot_take_every_process(store, monkeypatch):
    monkeypatch.setattr(queries, "MOST_QUERIES", 2)
    monkeypatch.setattr(queries, "MOST_LONG_QUERIES", 1)
    monkeypatch.setattr(processes, "_LONG_SECONDS", 0.05)
    with ThreadPoolExecutor() as threads, serving(store) as running:
        first = threads.submit(running.service.snapshot().query, RUNAWAY)
        eventually(lambda: busy(running))
        assert "too many long ones" in ask(running, RUNAWAY).json()["error"]
        assert not first.done()


def test_a_process_serves_many_queries_and_its_death_costs_none(store):
    with serving(store) as running:
        ask(running, SITES)
        used = running.service.evaluators.process_ids()[1][-1]
        ask(running, SITES)
        assert running.service.evaluators.process_ids()[1][-1] == used
        os.kill(used, signal.SIGKILL)
        os.waitid(os.P_PID, used, os.WEXITED | os.WNOWAIT)
        assert ask(running, SITES).status_code == 200


def sites(running):
    return ask(running, SITES, headers={"Accept": "text/csv"}).text.split()[1:]


def add_site(store, folder, host):
    (folder / host).mkdir()
    (folder / host / "index.html").write_text("<h1>Impressum</h1><p>Möwe GmbH<br>Kaiweg 1<br>18055 Rostock", "utf-8")
    store.extract(folder / host)


def test_new_data_appears_without_a_restart_even_in_a_store_made_anew(tmp_path):
    store = getess.Store(tmp_path / "kb", create=True)
    with serving(tmp_path / "kb") as running:
        assert (sites(running), running.client.get("/api/views/companies").json()["total"]) == ([], 0)
        add_site(store, tmp_path, "a.example")
        assert (sites(running), running.client.get("/api/views/companies").json()["total"]) == (["a.example"], 1)

        shutil.rmtree(tmp_path / "kb")
        gone = ask(running, SITES)
        assert (gone.status_code, "There is no store" in gone.json()["error"]) == (503, True)
        add_site(getess.Store(tmp_path / "kb", create=True), tmp_path, "b.example")
        assert sites(running) == ["b.example"]


def test_what_is_forgotten_leaves_the_disk_and_the_processes_of_an_idle_server(store, tmp_path):
    path = shutil.copytree(store, tmp_path / "kb")
    with serving(path) as running:
        assert running.client.get("/api/views/lodgings", params={"q": "Nebelkrähe"}).json()["total"] == 1
        assert running.client.get("/api/views/nothing").status_code == 404
        used = running.service.evaluators.process_ids()[1][-1]
        archives = len([*path.glob("pages/*/*")])

        getess.Store(path).forget("hotel-nebelkraehe.example")
        eventually(lambda: not EmbeddedStore(path).is_still_read() and len([*path.glob("pages/*/*")]) < archives)
        eventually(lambda: not is_alive(used))
        assert running.client.get("/api/views/lodgings", params={"q": "Nebelkrähe"}).json()["total"] == 0


def test_work_in_another_process_has_a_time_limit(served):
    with pytest.raises(CutShort, match=r"time limit of 0\.1 s"):
        served.service.apart(time.sleep, 60, seconds=0.1)
