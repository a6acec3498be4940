"""getess serve, and the domains that a store remembers for it."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from getess.knowledge.domains import built_in_domains, find_domains
from getess.store.catalogue import domains_to_use
from getess.store.embedded import EmbeddedStore
from getess.store.evaluator import send
from getess.store.process import EVALUATOR
from getess.store.query import Query
from getess.web.server import listen


@pytest.fixture
def store(tmp_path):
    return EmbeddedStore(tmp_path / "kb", create=True)


def test_it_prints_an_address_with_the_token_and_stops_at_ctrl_c(store):
    command = [sys.executable, "-m", "getess", "serve", "--store", store.path, "--port", "0", "--max-rows", "7"]
    environment = {name: value for name, value in os.environ.items() if name != "GETESS_TOKEN"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment
    ) as server:
        try:
            url, _, token = server.stdout.readline().strip().partition("#token=")
            with httpx.Client(
                base_url=url, headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60
            ) as client:
                status = client.get("/api/status").json()
                assert client.get("/sparql?query=ASK{}").json()["boolean"] is True
            server.send_signal(signal.SIGINT)
            # Its processes share the pipe, so this ends only when they have ended too.
            said = server.communicate(timeout=60)[1].splitlines()
        finally:
            server.kill()
    assert (url[:17], status["may_write"], status["limits"]["rows"]) == ("http://127.0.0.1:", True, 7)
    assert (server.returncode, said[1:]) == (0, ["Stopped."])


def test_an_evaluator_ends_in_the_middle_of_a_query_when_its_server_is_gone():
    endless = " ".join(f"VALUES ?v{n} {{ 0 1 2 3 4 5 6 7 8 9 }}" for n in range(12))
    with subprocess.Popen(EVALUATOR, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as evaluator:
        try:
            send(evaluator.stdin, Query(f"SELECT (COUNT(*) AS ?n) {{ {endless} }}", {}).request([]))
            evaluator.stdin.close()
            assert evaluator.wait(60) == 1
        finally:
            evaluator.kill()


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["--store", "nowhere"], 1, "There is no store at"),
        (["--host", "0.0.0.0"], 1, "add --public"),
        (["--domain", "hotels"], 1, 'There is no domain "hotels"'),
        (["--allow-network", "intranet"], 2, "is not a network"),
        (["--allow-origin", "*"], 2, "is no origin"),
        (["--query-timeout", "nan"], 2, "--query-timeout"),
    ],
)
def test_a_wrong_start_is_explained(command, store, arguments, status, said):
    run = command("serve", "--store", store.path, "--port", 0, *arguments)
    assert (run.status, said in run.err[-1]) == (status, True)


def test_a_port_in_use_is_explained(command, store):
    with listen("127.0.0.1", 0) as taken:
        run = command("serve", "--store", store.path, "--port", port := taken.getsockname()[1])
    assert (run.status, run.err) == (
        1,
        [f"Error: Port {port} is in use. Choose another with --port, or any free one with 0."],
    )


def test_a_token_that_could_be_guessed_is_refused(command, store, monkeypatch):
    monkeypatch.setenv("GETESS_TOKEN", "secret")
    assert "at least 16 characters" in command("serve", "--store", store.path).err[-1]


def test_a_store_remembers_where_its_own_domains_lay(store, domain):
    folder, file = domain(":Boat a owl:Class ."), str(Path(domain(":Oar a owl:Class ."), "own.ttl"))
    store.write([], find_domains([folder, file]))
    remembered = EmbeddedStore(store.path).snapshot().domains
    assert domains_to_use(remembered, ()) == ((*built_in_domains(), folder, file), [])
    assert domains_to_use(remembered, ["events"]) == (("events",), [])
    # Version 0.1.0 takes any other key for damage.
    assert set(json.loads((store.path / "getess-store.json").read_text())["domains"]["own"]) == {"prefixes", "views"}

    shutil.rmtree(folder)
    domains, [warning] = domains_to_use(remembered, ())
    assert (domains[-1], f"no longer at {folder}" in warning, "--domain" in warning) == (file, True, True)
