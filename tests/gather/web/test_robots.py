import gzip
import threading
import time

import pytest

from getess.gather.web import robots
from getess.gather.web.answer import Failure
from getess.gather.web.body import MAX_ROBOTS_BYTES
from tests.fake_dns import FakeResolver
from tests.gather.web.fetching import fetch, fetch_all, fetch_together, gaps, in_turn, raw, run
from tests.web import Reply, redirect

RULES = "User-agent: *\nDisallow: /private\n"


def allowed(server, *paths):
    answers = fetch_all([server.url + path.removeprefix("/") for path in paths])
    found = [path for path, answer in zip(paths, answers, strict=True) if answer.failure is not Failure.ROBOTS]
    assert [path for path in server.paths if path in paths] == found
    return found


@pytest.mark.parametrize(
    "reply",
    [
        RULES,
        Reply(RULES.encode("utf-8-sig")),
        Reply(RULES.encode("utf-16")),
        Reply(b"# Gr\xfc\xdfe\r" + RULES.replace("\n", "\r").encode()),
        Reply(gzip.compress(RULES.encode()), headers={"Content-Encoding": "gzip"}),
        Reply(RULES, headers={"Content-Type": "image/png"}),
    ],
    ids=["plain", "bom", "utf-16", "latin-1", "gzip", "mislabelled"],
)
def test_what_robots_txt_forbids_is_not_asked_for(serve, reply):
    assert allowed(serve({"/robots.txt": reply, "*": "page"}), "/", "/private/a") == ["/"]


def test_wildcards_and_the_longest_match_decide(serve):
    rules = "User-agent: *\nDisallow: /*.pdf$\nDisallow: /*?id=\nDisallow: /a\nAllow: /a/open\nDisallow: /ü"
    server = serve({"/robots.txt": rules, "*": "page"})
    paths = ("/b.pdf", "/b.pdf.html", "/b?id=1", "/a/shut", "/a/open", "/%C3%BC")
    assert allowed(server, *paths) == ["/b.pdf.html", "/a/open"]


def test_the_group_for_getess_replaces_that_for_all(serve):
    server = serve({"/robots.txt": "User-agent: *\nDisallow: /\n\nUser-agent: GetEss\nDisallow: /a", "*": "page"})
    assert allowed(server, "/a", "/b") == ["/b"]


def test_it_holds_for_redirects_and_assets(serve):
    server = serve({"/robots.txt": RULES, "/": redirect("/private")})
    assert fetch(server.url).failure is fetch(f"{server.url}private.js", asset=True).failure is Failure.ROBOTS
    assert server.paths == ["/robots.txt", "/", "/robots.txt"]


@pytest.mark.parametrize("status", [400, 401, 403, 404, 410, 429])
def test_a_client_error_allows_all(serve, status):
    assert allowed(serve({"/robots.txt": Reply(RULES, status), "*": "page"}), "/private") == ["/private"]


def test_a_server_error_forbids_all_and_no_page_counts_as_gone(serve):
    server = serve({"/robots.txt": Reply("", 503), "*": "page"})
    answers = fetch_all([server.url, f"{server.url}a"], retries=1)
    assert {(answer.failure, answer.status) for answer in answers} == {(Failure.ROBOTS, None)}
    assert server.paths == ["/robots.txt"] * 2


def test_a_truncated_file_forbids_all(serve):
    server = serve({"/robots.txt": raw(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nUser-agent: *"), "/": "home"})
    assert fetch(server.url).failure is Failure.TIMEOUT
    assert "/" not in server.paths


def test_a_silent_host_costs_one_attempt(serve):
    over = threading.Event()
    server = serve({"/robots.txt": lambda handler: over.wait(30) and None})
    resolver = FakeResolver({"a.example": server})
    answers = fetch_all(["http://a.example/", "http://a.example/b"], resolver, timeout=0.2)
    over.set()
    assert {(answer.failure, answer.detail) for answer in answers} == {
        (Failure.TIMEOUT, "no complete answer from a.example in 0.2 s")
    }
    assert resolver.asked == ["a.example"]


@pytest.mark.parametrize(
    ("url", "failure", "detail"),
    [
        ("http://b.example/", Failure.DNS, "the name b.example is unknown"),
        ("https://a.example/", Failure.TIMEOUT, "no connection to a.example: connection refused"),
    ],
)
def test_a_dead_host_tells_the_cause_after_one_attempt(serve, url, failure, detail):
    resolver = FakeResolver({"a.example": serve({})})
    answers = fetch_all([url, f"{url}b"], resolver)
    assert {(answer.failure, answer.detail) for answer in answers} == {(failure, detail)}
    assert len(resolver.asked) == 1


def test_it_is_fetched_once_for_many_requests_at_a_time(serve):
    server = serve({"/robots.txt": RULES, "*": "page"})
    assert all(answer.body for answer in fetch_together([f"{server.url}{n}" for n in range(20)]))
    assert server.paths.count("/robots.txt") == 1


def test_each_origin_has_its_own(serve):
    names = {"a.example": serve({"/robots.txt": RULES}), "www.a.example": serve({"/private": "page"})}
    answers = fetch_all(["http://a.example/private", "http://www.a.example/private"], names)
    assert [answer.failure for answer in answers] == [Failure.ROBOTS, None]


@pytest.mark.parametrize(("first", "seconds"), [("", robots.RULES_SECONDS), (Reply("", 500), robots.FAILURE_SECONDS)])
def test_it_is_fetched_anew_when_it_is_old(serve, monkeypatch, first, seconds):
    server = serve({"/robots.txt": in_turn(first, RULES), "*": "page"})

    async def job(fetcher):
        await fetcher.fetch(server.url)
        monkeypatch.setattr(robots, "monotonic", lambda: time.monotonic() + seconds)
        return [(await fetcher.fetch(server.url + path)).failure for path in ("", "private")]

    assert run(job, retries=0) == [None, Failure.ROBOTS]


def test_old_files_make_room_for_new_ones(serve, monkeypatch):
    monkeypatch.setattr(robots, "CACHE_BYTES", 250_000)
    server = serve({"/robots.txt": "#" * 100_000, "/": "home"})
    fetch_all([f"http://{name}.example/" for name in "abacab"], {f"{name}.example": server for name in "abc"})
    assert [request.headers["Host"][0] for request in server.requests if request.path != "/"] == list("abcb")


@pytest.mark.parametrize("coding", ["", "gzip"])
def test_only_whole_lines_of_the_first_500_kib_count(serve, coding):
    end = "\nDisallow: /early\nDisallow: /"
    text = ("User-agent: *\n#".ljust(MAX_ROBOTS_BYTES - len(end), "#") + end + "late\n" + "#" * 200_000).encode()
    reply = Reply(gzip.compress(text), headers={"Content-Encoding": coding}) if coding else Reply(text)
    assert allowed(serve({"/robots.txt": reply, "*": "page"}), "/early", "/late", "/a") == ["/late", "/a"]


@pytest.mark.parametrize(("hops", "found"), [(5, []), (6, ["/private"])])
def test_five_redirects_are_followed(serve, hops, found):
    chain = {f"/{n}": redirect(f"/{n - 1}") for n in range(2, hops + 1)}
    server = serve(chain | {"/robots.txt": redirect(f"/{hops}"), "/1": RULES, "*": "page"})
    assert allowed(server, "/private") == found


def test_a_file_that_another_origin_redirects_to_holds_for_both(serve):
    bare = serve({"*": lambda handler: redirect(f"http://www.a.example{handler.path}")})
    www = serve({"/robots.txt": RULES, "*": "page"})
    answers = fetch_all(["http://a.example/", "http://a.example/private"], {"a.example": bare, "www.a.example": www})
    assert [answer.failure for answer in answers] == [None, Failure.ROBOTS]
    assert (bare.paths, www.paths) == (["/robots.txt", "/"], ["/robots.txt", "/"])


def test_a_redirect_out_of_bounds_forbids_all_but_only_to_that_caller(serve):
    other = serve({"/robots.txt": RULES})
    server = serve({"/robots.txt": redirect(f"{other.url}robots.txt"), "/": "home"})

    async def job(fetcher):
        assert await fetcher.sitemaps(server.url) == []
        bounded = await fetcher.fetch(server.url, may_visit=lambda url: "not named" if other.url in url else None)
        assert (bounded.failure, other.requests) == (Failure.BLOCKED, [])
        assert bounded.detail == f"robots.txt redirects to {other.url}robots.txt: not named"
        return await fetcher.fetch(server.url)

    assert run(job).body == b"home"


def test_bounds_on_the_path_do_not_hide_the_file(serve):
    server = serve({"/robots.txt": redirect("/rules"), "/rules": RULES, "/club/": "club"})
    assert fetch(f"{server.url}club/", may_visit=lambda url: None if "/club/" in url else "outside").body == b"club"


def test_crawl_delay_lengthens_the_delay(serve):
    server = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 0.15", "*": "page"})
    fetch_all([server.url, f"{server.url}a"], delay=0.01)
    assert len(gaps(server)) == 2 and min(gaps(server)) >= 0.14


def test_a_crawl_delay_past_the_cap_is_reported(serve):
    server = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 3600", "*": "page"})
    answer = fetch(server.url)
    assert (answer.failure, server.paths) == (Failure.ROBOTS, ["/robots.txt"])
    assert "--delay 3600" in answer.detail


def test_a_delay_as_long_lifts_the_cap(serve, monkeypatch):
    monkeypatch.setattr(robots, "MAX_CRAWL_DELAY", 0.01)
    assert fetch(serve({"/robots.txt": "User-agent: *\nCrawl-delay: 0.05", "/": "home"}).url, delay=0.05).body


def test_sitemaps_come_from_the_cached_file(serve):
    lines = "Sitemap: /a.xml\nsitemap: https://b.example/b.xml.gz\nSitemap: ftp://b.example/\nSitemap: /a.xml"
    server = serve({"/robots.txt": lines, "/x/": "page"})

    async def job(fetcher):
        await fetcher.fetch(f"{server.url}x/")
        return await fetcher.sitemaps(f"{server.url}x/"), await fetcher.sitemaps("nonsense")

    assert run(job) == ([f"{server.url}a.xml", "https://b.example/b.xml.gz"], [])
    assert server.paths == ["/robots.txt", "/x/"]
