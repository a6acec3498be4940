"""With a real scheduler and two workers on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

import getess
from getess.run.cluster import client
from getess.run.report import Listener
from tests.run.trouble import books, caught, install, is_running, start, until, write

pytest.importorskip("distributed")

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
# Dask asks for the route to a public address to learn its own, unless it is told its host.
ONLY_LOOPBACK = """
import os, runpy, sys
def guard(event, given):
    if event in ("socket.connect", "socket.bind") and isinstance(given[1], tuple) and given[1][0] != "127.0.0.1":
        print("not on loopback:", event, given[1], file=sys.stderr, flush=True)
        os._exit(1)
sys.addaudithook(guard)
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The workers have neither the folder of the user's domain nor its plug-in, only a place for notes."""

    class Cluster:
        folder, elsewhere = tmp_path_factory.mktemp("client"), tmp_path_factory.mktemp("cluster")

        def launch(self, program, *arguments):
            command = [sys.executable, "-c", ONLY_LOOPBACK, f"distributed.cli.{program}", *arguments, *LOCAL]
            environment = {"NOTES": str(self.folder / "notes"), "DASK_TEMPORARY_DIRECTORY": str(self.elsewhere)}
            process = stack.enter_context(subprocess.Popen(command, cwd=self.elsewhere, env=os.environ | environment))
            stack.callback(process.kill)

        def add_workers(self):
            from distributed import Client

            with Client(self.address, set_as_default=False) as watcher:
                for _ in range(2 - len(watcher.nthreads())):
                    self.launch("dask_worker", self.address, "--nthreads", "1", "--no-nanny")
                watcher.wait_for_workers(2, timeout=120)

    with ExitStack() as stack:
        made = Cluster()
        install(made.folder)
        made.launch("dask_scheduler", "--port", "0", "--scheduler-file", "address.json")
        file = made.elsewhere / "address.json"
        until(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"))
        made.address = json.loads(file.read_text())["address"]
        yield made


@pytest.fixture
def page(tmp_path):
    write(tmp_path, {"index.html": "<p>Willkommen</p>"})
    return tmp_path / "index.html"


def test_a_scheduler_without_workers_says_so(cluster, page, monkeypatch):
    monkeypatch.setattr(client, "NO_WORKER_SECONDS", 1)
    with pytest.raises(getess.GetessError, match=f"no worker .* dask worker {cluster.address}"):
        getess.extract(page, scheduler=cluster.address)


def test_the_cluster_gives_the_same_triples_though_a_worker_is_killed_and_a_page_crashes(cluster):
    cluster.add_workers()
    folder = cluster.folder
    write(folder, {f"sites/{host}.example/{n}.html": books(n) for host in "abcd" for n in range(2)})
    write(folder, {"sites/b.example/2.html": books(2, "wait"), "names.txt": "Die Kiebitze\n"})
    options = ("extract", "sites", "--format", "nquads", "--as-of", "2024-05-01", "--names", "names.txt")
    (folder / "notes/go").touch()
    expected, _ = start(folder, *options).communicate()
    (folder / "notes/go").unlink()
    write(folder, {"sites/e.example/bad.html": books(1, "crash")})

    with start(folder, *options, "--scheduler", cluster.address) as run:
        try:
            _, dask_worker = caught(folder)
            os.kill(dask_worker, signal.SIGKILL)
            (folder / "notes/go").touch()
            out, err = run.communicate(timeout=240)
        finally:
            run.kill()
    assert "shelf.rdf#state" in expected
    assert sorted(out.splitlines()) == sorted(expected.splitlines())
    assert err.splitlines()[:-1] == ["sites/e.example/bad.html: given up: it ended its worker (SIGSEGV)"]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_run_says_that_workers_are_busy_and_gets_them_when_their_client_is_killed(cluster, page, monkeypatch):
    cluster.add_workers()
    folder, remarks = cluster.folder, []
    for note in (folder / "notes").iterdir():
        note.unlink()
    write(folder, {f"hanging/{host}.example/index.html": books(1, "wait") for host in "ab"})
    with start(folder, "extract", "hanging", "--page-timeout", 0, "--scheduler", cluster.address) as other:
        try:
            readers = [caught(folder)[0] for _ in range(2)]
            monkeypatch.setattr(client, "BUSY_SECONDS", 1)
            monkeypatch.setattr(Listener, "remark", lambda _, text: (remarks.append(text), other.kill()))
            assert getess.extract(page, scheduler=cluster.address).report.pages == 1
        finally:
            other.kill()
    assert remarks == [f"Waiting for the workers of {cluster.address}, which are busy with other work."]
    until(lambda: not any(map(is_running, readers)))


def test_the_users_table_model_is_sent_along(cluster, command, tmp_path):
    cluster.add_workers()
    table = "<table><tr><td>Telefon:<td>0381 123456<tr><td>Fax:<td>0381 123457<tr><td>Seit:<td>1999</table>"
    write(tmp_path, {"a.html": f"<h1>Impressum</h1><p>Flunker Bau GmbH<br>Uferweg 3<br>18055 Rostock</p>{table}"})
    write(tmp_path, {"labels.jsonl": json.dumps({"label": "other", "html": table})})
    command("train-tables", "labels.jsonl", "--output", "own.json")
    extract = "extract", "a.html", "--format", "nquads", "--scheduler", cluster.address
    own, shipped = command(*extract, "--table-model", "own.json").out, command(*extract).out
    assert ("+49381123457" in own, "entity_table" in own, "entity_table" in shipped) == (True, False, True)


def test_a_worker_with_another_getess_is_refused(cluster, page, monkeypatch):
    cluster.add_workers()
    monkeypatch.setattr(client, "edition", lambda: "9.9 (0)")
    with pytest.raises(getess.GetessError, match=r"worker tcp://127\S+ has getess .* this is 9\.9"):
        getess.extract(page, scheduler=cluster.address)


def test_a_worker_without_getess_says_so(tmp_path):
    import cloudpickle

    (tmp_path / "errand").write_bytes(cloudpickle.dumps(client._portable_errand()))
    program = (
        "import pickle, sys, types; worker = types.SimpleNamespace(address='w'); "
        "sys.modules.update(getess=None, distributed=types.SimpleNamespace(get_worker=lambda: worker)); "
        "print(pickle.load(open('errand', 'rb'))('1.0 (0)', b'', b''))"
    )
    said = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True).stdout
    assert said.startswith("The Dask worker w cannot import getess") and "Install getess 1.0 there" in said


def test_an_address_where_nothing_listens_is_named(command, page, monkeypatch):
    monkeypatch.setattr(client, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        run = command("extract", page, "--scheduler", address)
    assert (run.status, run.err[0].startswith(f"Error: No Dask scheduler answers at {address}")) == (1, True)


@pytest.mark.parametrize("answer", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n"])
def test_another_kind_of_server_is_not_taken_for_a_scheduler(command, page, monkeypatch, answer):
    monkeypatch.setattr(client, "CONNECT_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as server, ExitStack() as stack:
        threading.Thread(target=lambda: stack.enter_context(server.accept()[0]).sendall(answer), daemon=True).start()
        run = command("extract", page, "--scheduler", f"127.0.0.1:{server.getsockname()[1]}")
    assert (run.status, len(run.err), run.err[0].startswith("Error: No Dask scheduler answers")) == (1, 1, True)


@pytest.mark.parametrize("address", ["127.0.0.1", "http://127.0.0.1:1", "127.0.0.1:70000", "tls://127.0.0.1:1"])
def test_an_address_that_cannot_work_is_refused_at_once(page, address):
    with pytest.raises(getess.GetessError, match=r"Write it like|needs a certificate"):
        getess.extract(page, scheduler=address)


def test_without_dask_the_extra_is_named(page, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(getess.GetessError, match=r"pip install '\.\[dask\]'"):
        getess.extract(page, scheduler="127.0.0.1:1")
