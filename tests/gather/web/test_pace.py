import asyncio
import gc
import socket
import threading
import time

import pytest

from getess.gather.web import pace, robots
from getess.gather.web.answer import Failure
from getess.gather.web.headers import retry_after
from tests.fake_dns import FakeResolver
from tests.gather.web.fetching import fetch, fetch_all, fetch_together, gaps, in_turn, raw, run
from tests.web import Reply, redirect

NOON = "Mon, 06 May 2024 12:00:00 GMT"


def test_a_site_gets_its_delay_between_all_requests_with_and_without_www(serve):
    server = serve({"/a": redirect("/b"), "*": "page"})
    names = {"a.example": server, "www.a.example": server}
    fetch_together(["http://a.example/a", "http://www.a.example/c"], names, delay=0.08)
    assert len(gaps(server)) == 4 and min(gaps(server)) >= 0.07


def test_a_site_gets_one_request_at_a_time(serve):
    busy = threading.Lock()

    def page(handler):
        if not busy.acquire(blocking=False):
            return "overlap"
        time.sleep(0.02)
        busy.release()
        return "alone"

    server = serve({"*": page})
    answers = run(lambda f: asyncio.gather(*(f.fetch(f"{server.url}{n}", asset=n > 2) for n in range(6))))
    assert {answer.body for answer in answers} == {b"alone"}


def test_many_sites_are_asked_at_once(serve):
    together = threading.Barrier(120, timeout=15)
    server = serve({"/": lambda handler: str(together.wait())})
    server.socket.listen(200)
    names = {f"s{n}.example": server for n in range(120)}
    assert len({answer.body for answer in fetch_together([f"http://{name}/" for name in names], names)}) == 120


def test_an_asset_waits_for_no_delay_and_passes_a_page_that_does(serve):
    server = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 50", "*": "text"})

    async def job(fetcher):
        await fetcher.fetch(f"{server.url}a.js", asset=True)
        page = asyncio.create_task(fetcher.fetch(server.url))
        await asyncio.sleep(0)
        await fetcher.fetch(f"{server.url}b.js", asset=True)
        page.cancel()

    run(job, delay=50)
    assert server.paths == ["/robots.txt", "/a.js", "/b.js"]


def test_a_cancelled_request_leaves_the_site_open_to_others(serve):
    asked, over = threading.Event(), threading.Event()

    def first_hangs(handler):
        if not asked.is_set():
            asked.set()
            over.wait(30)
        return ""

    server = serve({"/robots.txt": first_hangs, "/": "home"})

    async def job(fetcher):
        first, second = (asyncio.create_task(fetcher.fetch(server.url)) for _ in range(2))
        await asyncio.to_thread(asked.wait, 30)
        first.cancel()
        return await second

    assert run(job).body == b"home"
    over.set()


def test_passing_errors_are_tried_again_with_growing_pauses(serve):
    server = serve({"/": in_turn(Reply("", 500), Reply("", 429), "home")})
    assert fetch(server.url, delay=0.04).body == b"home"
    assert gaps(server)[1] >= 0.07 and gaps(server)[2] >= 0.15


@pytest.mark.parametrize(("status", "retries", "requests"), [(503, 2, 3), (503, 0, 1), (404, 2, 1), (403, 2, 1)])
def test_retries_are_bounded(serve, status, retries, requests):
    server = serve({"/": Reply("", status)})
    assert fetch(server.url, retries=retries).status == status
    assert server.paths.count("/") == requests


def test_a_broken_answer_is_asked_for_again(serve):
    tries = in_turn(raw(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nho"), lambda handler: "home")
    assert fetch(serve({"/": lambda handler: tries(handler)(handler)}).url).body == b"home"


def test_a_name_server_that_stops_answering_is_asked_once_more(serve):
    class Failing(FakeResolver):
        async def resolve(self, *arguments, **options):
            found = await super().resolve(*arguments, **options)
            if len(self.asked) > 1:
                raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure")
            return found

    resolver = Failing({"a.example": serve({"/robots.txt": Reply("", 404, {"Connection": "close"})})})
    answer = fetch("http://a.example/", resolver, retries=5)
    assert (answer.failure, answer.detail) == (Failure.DNS, "the name server gives no answer for a.example")
    assert len(resolver.asked) == 3


def test_retry_after_pauses_the_whole_site(serve):
    server = serve({"/a": Reply("", 429, {"Retry-After": 1}), "/b": "page"})
    answers = fetch_all([f"{server.url}a", f"{server.url}b"], retries=0)
    assert [answer.failure for answer in answers] == [Failure.BLOCKED, None]
    assert gaps(server)[-1] >= 0.99


@pytest.mark.parametrize(
    ("value", "date", "seconds"),
    [
        (" 30 ", None, 30),
        ("Mon, 06 May 2024 12:01:00 GMT", NOON, 60),
        ("Mon May  6 12:01:00 2024", NOON, 60),
        (NOON, None, 0),
        *((value, NOON, None) for value in (None, "", "soon", "-5", "nan", "Mon, 99 May 2024 12:00:00 GMT")),
    ],
)
def test_retry_after_is_seconds_or_a_date_on_the_servers_clock(value, date, seconds):
    assert retry_after(value, date) == seconds


@pytest.mark.parametrize(
    ("status", "pause", "failure"),
    [(429, "3600", Failure.BLOCKED), (503, "Fri, 01 Jan 2100 00:00:00 GMT", Failure.TIMEOUT)],
)
def test_a_long_retry_after_ends_the_requests_to_that_site(serve, status, pause, failure):
    server, other = serve({"*": Reply("", status, {"Retry-After": pause}), "/robots.txt": ""}), serve({"/": "home"})
    first, second, third = fetch_all([server.url, f"{server.url}a", other.url])
    assert (first.failure, second.failure, third.failure) == (failure, failure, None)
    assert pause in first.detail and "try again later" in second.detail
    assert server.paths == ["/robots.txt", "/"]


def test_finished_sites_are_forgotten(serve, monkeypatch):
    monkeypatch.setattr(pace, "REMEMBERED_SITES", 5)
    monkeypatch.setattr(robots, "CACHE_BYTES", 20_000)

    async def job(fetcher):
        counts = []
        for batch in range(2):
            for n in range(300):
                await fetcher.fetch(f"http://s{batch}-{n}.example/")
            await asyncio.sleep(0)
            gc.collect()
            counts.append(len(gc.get_objects()))
        return counts[1] - counts[0]

    assert run(job) < 100


def test_a_site_is_not_forgotten_during_its_delay(serve, monkeypatch):
    monkeypatch.setattr(pace, "REMEMBERED_SITES", 1)
    server = serve({"*": "page"})
    fetch_all([server.url, "http://unknown.example/", f"{server.url}a"], delay=0.1)
    assert len(gaps(server)) == 2 and min(gaps(server)) >= 0.09
