import asyncio
from datetime import UTC, datetime
from importlib.metadata import version

import pytest

from getess.gather.web.answer import Failure, Validators
from getess.gather.web.fetcher import Fetcher
from getess.gather.web.manners import MAX_REDIRECTS, Manners
from tests.fake_dns import FakeResolver
from tests.gather.web.fetching import fetch, fetch_all, raw
from tests.web import Reply, redirect

MONDAY = "Mon, 06 May 2024 10:00:00 GMT"


def test_a_page_comes_with_its_type_validators_and_time(serve):
    server = serve({"/": Reply("Grüße", headers={"ETag": '"1"', "Last-Modified": MONDAY})})
    before = datetime.now(UTC)
    answer = fetch("HTTP://A.example:80#top", {"a.example": server})
    assert (answer.url, answer.status, answer.failure) == ("http://a.example/", 200, None)
    assert (answer.body.decode(), answer.content_type) == ("Grüße", "text/html; charset=utf-8")
    assert answer.validators == Validators('"1"', MONDAY)
    assert before <= answer.fetched_at <= datetime.now(UTC)
    assert server.paths == ["/robots.txt", "/"]


@pytest.mark.parametrize(
    ("contact", "suffix"),
    [(None, ""), ("me@a.example", " (+me@a.example)"), ("https://a.example/ü\n", " (+https://a.example/%C3%BC%0A)")],
)
def test_the_user_agent_is_honest(serve, contact, suffix):
    server = serve({"/": "home"})
    fetch(server.url, contact=contact)
    assert {request.headers["User-Agent"] for request in server.requests} == {f"getess/{version('getess')}{suffix}"}


def test_the_default_resolver_can_be_replaced(serve, monkeypatch):
    FakeResolver({"a.example": serve({"/": "home"})}).install(monkeypatch)

    async def main():
        async with Fetcher(Manners(delay=0, named_sites=frozenset({"a.example"}))) as fetcher:
            return await fetcher.fetch("http://a.example/")

    assert asyncio.run(main()).body == b"home"


def test_a_url_is_sent_as_it_is_written(serve):
    server = serve({"*": "page"})
    fetch("http://müller.example/a%2Fb/ü x?q=a%26b+c", {"xn--mller-kva.example": server})
    assert server.paths[-1] == "/a%2Fb/%C3%BC%20x?q=a%26b+c"


@pytest.mark.parametrize(
    "url",
    ["", "a.example", "ftp://a.example/", "file:///a", "http://", "http://[::1", "http://a.example:99999/", "\udcff"],
)
def test_only_http_and_https_urls_are_fetched(url):
    resolver = FakeResolver()
    assert fetch(url, resolver).failure is Failure.INVALID
    assert resolver.asked == []


@pytest.mark.parametrize(
    ("status", "failure"),
    [
        *((status, Failure.BLOCKED) for status in (401, 403, 429, 451)),
        *((status, Failure.TIMEOUT) for status in (408, 500, 503, 599)),
        *((status, Failure.NOTHING) for status in (204, 206, 301, 304, 400, 404, 410)),
    ],
)
def test_a_status_other_than_success_is_a_failure(serve, status, failure):
    answer = fetch(serve({"/": Reply("", status)}).url)
    assert (answer.failure, answer.status, answer.is_gone) == (failure, status, status in (404, 410))
    assert str(status) in answer.detail


def test_redirects_are_followed_across_sites(serve):
    old = serve({"/": redirect("a/b", 302), "/a/b": redirect("//b.example/new#top", 308)})
    new = serve({"/new": "here"})
    answer = fetch("http://a.example/", {"a.example": old, "b.example": new})
    assert (answer.url, answer.body) == ("http://b.example/new", b"here")
    assert answer.redirects == ("http://a.example/", "http://a.example/a/b")
    assert new.paths == ["/robots.txt", "/new"]


@pytest.mark.parametrize(("location", "path"), [("/ü".encode(), "/%C3%BC"), (b"/\xfc", "/%FC")])
def test_a_redirect_keeps_the_bytes_of_its_target(serve, location, path):
    server = serve({"/": redirect(location.decode("latin-1")), path: "here"})
    assert fetch(server.url).body == b"here"


@pytest.mark.parametrize("location", ["file:///a", "ftp://a.example/", "javascript:go()", "http://[", "http://a b/"])
def test_a_redirect_to_no_web_address_is_invalid(serve, location):
    server = serve({"/": redirect(location)})
    answer = fetch(server.url)
    assert (answer.failure, answer.url) == (Failure.INVALID, server.url)
    assert location in answer.detail


def test_a_circle_of_redirects_is_walked_once(serve):
    server = serve({"/": redirect("/a"), "/a": redirect("/")})
    answer = fetch(server.url)
    assert (answer.failure, answer.detail) == (Failure.NOTHING, "redirects in a circle")
    assert server.paths == ["/robots.txt", "/", "/a"]


def test_redirects_are_limited(serve):
    server = serve({f"/{n}": redirect(f"/{n - 1}") for n in range(1, 20)} | {"/0": "end"})
    within, beyond = fetch_all([f"{server.url}{MAX_REDIRECTS}", f"{server.url}{MAX_REDIRECTS + 1}"])
    assert within.body == b"end"
    assert (beyond.failure, beyond.detail) == (Failure.NOTHING, "more than 10 redirects")


@pytest.mark.parametrize("cookie", ["seen=1", "seen=a/b==", 'seen="a b"'])
def test_a_cookie_lasts_for_one_chain_of_redirects(serve, cookie):
    def gate(handler):
        if handler.headers["Cookie"] == cookie:
            return "in"
        return Reply("", 302, {"Location": "/", "Set-Cookie": f"{cookie}; Path=/; HttpOnly"})

    server = serve({"/": gate, "/next": "next"})
    assert [answer.body for answer in fetch_all([server.url, f"{server.url}next"])] == [b"in", b"next"]
    assert [request.headers["Cookie"] for request in server.requests] == [None, None, cookie, None]


def test_a_cookie_is_not_sent_to_another_site(serve):
    first = serve({"/": Reply("", 302, {"Location": "http://b.example/", "Set-Cookie": "id=1"})})
    second = serve({"/": "home"})
    fetch("http://a.example/", {"a.example": first, "b.example": second})
    assert [request.headers["Cookie"] for request in second.requests] == [None, None]


def test_a_host_out_of_bounds_is_not_even_looked_up(serve):
    other = serve({"/": "other"})
    resolver = FakeResolver({"a.example": serve({"/": redirect("http://b.example/")}), "b.example": other})
    answer = fetch("http://a.example/", resolver, may_visit=lambda url: "not named" if "b.example" in url else None)
    assert (answer.failure, answer.detail, answer.url) == (Failure.BLOCKED, "not named", "http://b.example/")
    assert other.requests == [] and "b.example" not in resolver.asked


def test_each_hop_is_asked_with_its_own_validators(serve):
    server = serve({"/": redirect("/new"), "/new": Reply("", 304)})
    known = Validators('"1"', MONDAY)
    answer = fetch(server.url, validators={f"{server.url}new": known})
    assert (answer.status, answer.failure, answer.body, answer.validators) == (304, None, b"", known)
    sent = [(request.headers["If-None-Match"], request.headers["If-Modified-Since"]) for request in server.requests]
    assert sent == [(None, None), (None, None), ('"1"', MONDAY)]


def test_a_changed_page_does_not_keep_its_old_validators(serve):
    server = serve({"/": "new"})
    assert fetch(server.url, validators={server.url: Validators('"1"')}).validators == Validators()


def test_odd_bytes_in_headers_do_not_reach_the_answer(serve):
    answer = fetch(serve({"/": Reply("home", headers={"ETag": '"\xfc"', "Content-Type": "text/html; x=\xfc"})}).url)
    assert (answer.body, answer.validators, answer.content_type.strip()) == (b"home", Validators(), "text/html; x=")


@pytest.mark.parametrize(
    ("lines", "tags"),
    [
        (["NoIndex, NOFOLLOW"], {"noindex", "nofollow"}),
        (["otherbot: noindex, nofollow", "none"], {"none"}),
        (["otherbot: noindex, getess: nofollow"], {"nofollow"}),
        (["max-snippet: 20, unavailable_after: Friday, 25 Jun 2010 15:00:00 PST, noindex"], {"noindex"}),
    ],
)
def test_robots_tags_are_those_for_all_robots_and_for_getess(serve, lines, tags):
    head = "".join(f"X-Robots-Tag: {line}\r\n" for line in lines)
    server = serve({"/": raw(f"HTTP/1.1 200 OK\r\n{head}\r\nhome".encode())})
    assert fetch(server.url).robots_tags == tags
