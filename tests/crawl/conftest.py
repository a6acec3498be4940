import pytest

import getess
from tests.fake_dns import FakeResolver


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    return FakeResolver().install(monkeypatch)


@pytest.fixture
def host(serve, dns):
    """Serves pages under a name."""

    def start(name, pages, **options):
        dns.names[name] = server = serve(pages, **options)
        return server

    return start


@pytest.fixture
def store():
    return getess.Store()


@pytest.fixture
def crawl(store):
    return lambda *addresses, **options: store.crawl(*addresses, **{"delay": 0} | options)
