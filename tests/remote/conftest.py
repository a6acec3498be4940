import os

import pytest

from getess.api import open_store
from getess.store.remote import client
from getess.store.remote.address import locate
from tests.remote.services import Oxigraph, Proxy
from tests.store.samples import update


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith("GETESS_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(client, "PAUSES", (0, 0))


@pytest.fixture(scope="session")
def _running():
    yield (server := Oxigraph())
    server.stop()


@pytest.fixture
def service(_running):
    _running.update("DROP ALL")
    return _running


@pytest.fixture
def proxy(service):
    yield (server := Proxy(service))
    server.stop()


@pytest.fixture
def write(tmp_path):
    """Writes hand-made sites to a URL from a machine, which is a local folder, and gives that machine's store."""

    def run(url, *sites, machine="here", **options):
        store = open_store(locate(url, local_store=tmp_path / machine, **options), create=True)
        store.write(map(update, sites), ())
        return store

    return run
