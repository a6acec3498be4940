"""The forbidden target is always a second server of the test."""

import asyncio
import socket
import threading

import pytest

from getess.gather.web.answer import Failure
from getess.gather.web.fetcher import Fetcher
from getess.gather.web.manners import Manners
from tests.fake_dns import FakeResolver
from tests.gather.web.fetching import fetch, run
from tests.web import Reply, redirect

ONLY_A = {"named_sites": frozenset({"a.example"}), "allowed_networks": ()}


@pytest.fixture
def inner(serve):
    server = serve({"*": "secret"})
    yield server
    assert server.requests == []


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "127.0.0.1.", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "①②⑦.0.0.1", "inner.example",
     "[::ffff:127.0.0.1]", "[::ffff:7f00:1]", "a.example@127.0.0.1", "a.example"],
)  # fmt: skip
def test_a_redirect_to_a_private_address_is_refused(serve, inner, host):
    target = f"http://{host}:{inner.server_port}/"
    outer = serve({"/": redirect(target.encode().decode("latin-1"))})
    answer = fetch("http://a.example/", {"a.example": [outer, inner], "inner.example": inner}, **ONLY_A)
    assert answer.failure is Failure.BLOCKED
    assert "private address" in answer.detail and "--allow-network" in answer.detail


@pytest.mark.parametrize("asset", [False, True])
def test_a_link_to_a_private_address_is_refused(inner, asset):
    for url in (inner.url, "http://inner.example/"):
        assert fetch(url, {"inner.example": inner}, asset=asset, **ONLY_A).failure is Failure.BLOCKED


def test_robots_txt_cannot_redirect_to_a_private_address(serve, inner):
    outer = serve({"/robots.txt": redirect(f"{inner.url}robots.txt"), "/": "home"})
    assert fetch("http://a.example/", {"a.example": outer}, **ONLY_A).failure is Failure.BLOCKED


def test_a_named_site_may_be_private_with_and_without_www(serve):
    server = serve({"/": "home"})
    assert fetch("http://www.a.example/", {"www.a.example": server}, **ONLY_A).body == b"home"
    assert fetch(server.url, named_sites=frozenset({server.site}), allowed_networks=()).body == b"home"


@pytest.fixture
def elsewhere(serve):
    try:
        server = serve({"*": "secret"}, address="127.0.0.2")
    except OSError:
        pytest.skip("this system has only one loopback address")
    yield server
    assert server.requests == []


def test_of_a_names_addresses_only_the_allowed_are_tried(serve, elsewhere):
    names = {"b.example": [elsewhere, serve({"/": "home"})]}
    assert fetch("http://b.example/", names, allowed_networks=("127.0.0.1/32",)).body == b"home"


def test_a_name_that_changes_its_address_is_checked_again(serve, elsewhere):
    def move(handler):
        resolver.names["b.example"] = elsewhere
        return Reply("", 404, {"Connection": "close"})

    resolver = FakeResolver({"b.example": serve({"/robots.txt": move})})
    answer = run(lambda fetcher: fetcher.fetch("http://b.example/"), resolver, allowed_networks=("127.0.0.1/32",))
    assert answer.failure is Failure.BLOCKED


def test_the_systems_resolver_is_guarded_and_looks_many_names_up_at_once(inner, monkeypatch):
    together = threading.Barrier(50, timeout=30)

    def getaddrinfo(host, port, *_):
        together.wait()
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", port))]

    async def main():
        async with Fetcher(Manners(delay=0)) as fetcher:
            return await asyncio.gather(
                *(fetcher.fetch(f"http://s{n}.example:{inner.server_port}/") for n in range(50))
            )

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    assert {answer.failure for answer in asyncio.run(main())} == {Failure.BLOCKED}
