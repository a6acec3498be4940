"""A real server in a thread, on a free port of loopback."""

import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

import getess
from getess.store.embedded import EmbeddedStore
from getess.web.options import Options
from getess.web.server import Server, listen, url_of
from getess.web.service import Service

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
DOMAINS = ("companies", "events", "lodging", str(EXAMPLES / "jobs"), str(EXAMPLES / "menus"))


@dataclass
class Running:
    url: str
    token: str
    service: Service
    client: httpx.Client
    writer: httpx.Client
    """It sends the token."""


@contextmanager
def serving(store, domains=(), **options):
    store = store if isinstance(store, EmbeddedStore) else EmbeddedStore(Path(store))
    service = Service(store, domains, Options(**options))
    server, listener = Server(service), listen("127.0.0.1", 0)
    url, token = url_of(listener), service.options.token
    # The socket listens already, so a request waits until the thread is ready.
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    settings = {"base_url": url, "trust_env": False, "timeout": 120, "verify": False}  # Certificates load slowly.
    try:
        with (
            httpx.Client(**settings) as client,
            httpx.Client(headers={"Authorization": f"Bearer {token}"}, **settings) as writer,
        ):
            yield Running(url, token, service, client, writer)
    finally:
        server.should_exit = True
        thread.join()
        service.close()
        listener.close()


def examples_store(tmp_path_factory):
    """Built once a process. Copy it before you write to it."""
    path = tmp_path_factory.getbasetemp() / "examples-store"
    if not path.exists():
        getess.Store(path, create=True).extract(EXAMPLES, domains=DOMAINS, as_of="2024-07-01")
    return path


def eventually(condition):
    """Its value, once that is true."""
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value
